import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { sureAssignment } from "../../../src/chat/people/whom.ts";
import type { Assignment } from "../../../src/db/shapes/assignment.ts";
import type { Task } from "../../../src/db/tables.ts";
import { presentMembers } from "../../../src/engine/access/members.ts";
import type { Scope } from "../../../src/engine/scope.ts";
import { peopleOf } from "../../../src/features/people/assignment.ts";
import { everyoneOn } from "../../../src/features/people/operations.ts";
import { turnsOf } from "../../../src/features/people/turns.ts";
import type { Who } from "../../../src/language/whom.ts";
import { defineEndpoint } from "../endpoint.ts";

const everyone = z.literal("everyone");
const turns = z.enum(["calendar", "done"]).nullable();

export const peopleInput = z.object({
  assignees: z
    .union([everyone, z.array(z.union([z.int().positive(), z.string().max(200)])).max(100)])
    .optional()
    .describe(
      'In a group: members by Telegram id, name or @name, or "everyone". Empty for nobody in particular',
    ),
  turns: turns.optional().describe("The assignees take turns, which move on by the calendar or with Done"),
});

export const peopleView = z.object({
  assignees: z
    .union([everyone, z.array(z.int())])
    .describe("Telegram ids. With turns, in their order from the next"),
  turns,
  turnOf: z.int().nullable().describe("Whose turn it is, after any swap"),
});

export function peopleViewOf(scope: Scope, task: Task): z.input<typeof peopleView> {
  return {
    assignees: task.assignment?.kind === "everyone" ? "everyone" : everyoneOn(scope, task),
    turns: turnsOf(task)?.moves ?? null,
    turnOf: (turnsOf(task) && peopleOf(scope, task)[0]) ?? null,
  };
}

/** Undefined if it says nothing new, so that a reply which is sent back whole keeps its swaps. */
export function assignmentIn(
  scope: Scope,
  input: z.output<typeof peopleInput>,
  stored?: Task,
): Assignment | null | undefined {
  const had = stored ? peopleViewOf(scope, stored) : { assignees: [], turns: null };
  const { assignees = had.assignees } = input;
  const { turns: moves = assignees === "everyone" || assignees.length > 1 ? had.turns : null } = input;
  if (isDeepStrictEqual(assignees, had.assignees) && moves === had.turns) return undefined;

  const people: Who[] =
    assignees === "everyone"
      ? [{ is: "everyone" }]
      : assignees.map((each) =>
          typeof each === "number" ? { is: "picked", userId: each } : { is: "named", name: each },
        );

  return sureAssignment(scope, { people, turns: moves ?? undefined });
}

const memberView = z.object({
  id: z.int().describe("Telegram's"),
  name: z.string(),
  lastName: z.string().nullable(),
  username: z.string().nullable(),
});

export const memberEndpoints = [
  defineEndpoint("get /members", {
    name: "list_members",
    summary: "The people whom the bot has seen in this group.",
    isTool: true,
    input: z.object({}),
    output: z.object({ members: z.array(memberView) }),
    handle: (scope) => ({
      reply: {
        members: presentMembers(scope).map(({ userId, name, lastName, username }) => ({
          id: userId,
          name,
          lastName,
          username,
        })),
      },
    }),
  }),
];
