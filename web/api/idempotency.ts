import { and, eq, gt } from "drizzle-orm";
import { UserError } from "../../src/base/errors.ts";
import { requests } from "../../src/db/tables.ts";
import { hashOf } from "../../src/engine/access/keys.ts";
import type { Scope } from "../../src/engine/scope.ts";
import { DAY } from "../../src/time/units.ts";
import type { Answer } from "./endpoint.ts";

const FIELD = "Idempotency-Key";
const LONGEST_KEY = 255;

/** The same JSON, whatever the order of its keys. */
function fingerprintOf(request: unknown): string {
  const sorted = (_key: string, value: unknown): unknown =>
    value && typeof value === "object" && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)))
      : value;

  return hashOf(JSON.stringify(request, sorted));
}

/** For a day, a repeat gets the first reply and changes nothing. A refusal is not kept, so it can be corrected. */
export function onlyOnce(
  scope: Scope,
  key: string,
  request: unknown,
  work: () => Required<Answer>,
): Required<Answer> & { isReplay?: true } {
  if (key.length > LONGEST_KEY)
    throw new UserError(`Use at most ${LONGEST_KEY} characters.`, { field: FIELD });

  const fingerprint = fingerprintOf(request);
  const earlier = scope
    .rows(requests)
    .first(and(eq(requests.key, key), gt(requests.createdAt, scope.now - DAY)));

  if (earlier?.fingerprint === fingerprint)
    return { status: earlier.status as 200, reply: earlier.reply, isReplay: true };
  if (earlier)
    throw new UserError("That key was used for a different request. Use a new one.", {
      field: FIELD,
      kind: "conflict",
    });

  const answer = work();
  scope.rows(requests).delete(eq(requests.key, key));
  scope.rows(requests).insert({ key, fingerprint, ...answer, createdAt: scope.now });

  return answer;
}
