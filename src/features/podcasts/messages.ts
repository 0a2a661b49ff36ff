import { phrase } from "../../base/text/t.ts";
import type { AudioPayload } from "../../db/shapes/payload.ts";
import type { MessageHooks, Owed } from "../../engine/features.ts";
import type { Scope } from "../../engine/scope.ts";
import { afterRefusedUpload, afterUnansweredUpload, afterUpload, uploadOf } from "./delivery.ts";

export const UPLOADS: MessageHooks<Scope> = {
  whyUnwanted: (scope, owed) => (uploadOf(scope, audioOf(owed)) ? null : phrase("the episode is gone")),

  draw: (scope, [first]) => ({
    contents: [first],
    payload: { ...audioOf(first), upload: uploadOf(scope, audioOf(first)) ?? undefined },
  }),

  afterSend(scope, owed, result) {
    const audio = audioOf(owed);

    if (result.status === "sent") afterUpload(scope, audio, result.fileId);
    if (result.status === "rejected") afterRefusedUpload(scope, audio, owed.row.topicId, result.reason);
    if (result.status === "retry" && result.uncertain) afterUnansweredUpload(scope, audio, owed.row);
  },
};

function audioOf({ row }: Owed): AudioPayload {
  if (row.payload?.type !== "audio") throw new Error("An audio row has another kind of payload.");

  return row.payload;
}
