import { z } from "zod";
import { agreementsCard } from "../../../features/agreements/cards/agreements.ts";
import { defineTool } from "./tool.ts";

/** Only the person's own press gives or ends an agreement. */
export const agreementsTool = defineTool({
  name: "show_agreements",
  describe: () => "Shows who may send the user reminders or alerts, with buttons to allow or stop each.",
  input: z.object({}),
  nameOf: () => "",
  run: (scope) => ({ shown: agreementsCard(scope), result: "The user sees the list and its buttons." }),
});
