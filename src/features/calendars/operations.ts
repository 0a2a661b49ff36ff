import { and, desc, eq, ne } from "drizzle-orm";
import { z } from "zod";
import { orRefusal, UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import type { Message } from "../../base/text/message.ts";
import { message } from "../../base/text/message.ts";
import { phrase, t, translatable } from "../../base/text/t.ts";
import type { Patch } from "../../db/rows.ts";
import { idSchema, textSchema } from "../../db/shapes/fields.ts";
import type { Calendar } from "../../db/tables.ts";
import { calendars } from "../../db/tables.ts";
import type { Change } from "../../engine/changes/change.ts";
import { changeItem, createItem, findItem, trashItem } from "../../engine/changes/items.ts";
import { byId, defineOperation } from "../../engine/operation.ts";
import { replaceProgress, reply } from "../../engine/outbox/post.ts";
import type { Scope } from "../../engine/scope.ts";
import { getsReceipt } from "../../engine/scope.ts";
import { addressKey, calendarAddress } from "../../io/net/calendar-addresses.ts";
import { siteOf } from "../../io/net/links.ts";
import { calendarReceipt } from "./cards/calendars.ts";
import { FOLLOWED } from "./events.ts";
import { fireCheck } from "./firing.ts";
import { eraseTraces } from "./secrecy.ts";

export const minutesBeforeSchema = z
  .int()
  .min(0)
  .max(LIMITS.calendarRingMinutes, translatable("A calendar can ring a week ahead at most."));

const MOST_SILENCED = 50;

const settings = z.object({
  name: textSchema("name", LIMITS.nameLength).optional(),
  /** "own" is each event's own alarms, or else ten minutes before. A number is minutes before. */
  rings: z.enum(["own", "off", "on"]).or(minutesBeforeSchema).optional(),
  tellsChanges: z.boolean().optional(),
  silentTitles: z
    .array(z.string().max(LIMITS.titleLength))
    .max(MOST_SILENCED, translatable("Too many of its events are silenced. Mute the whole calendar instead."))
    .optional(),
});

export type CalendarSettings = z.output<typeof settings>;

function columnsOf({ rings, ...others }: CalendarSettings): Patch<typeof calendars> {
  if (rings === undefined) return others;
  // Silence keeps the minutes, for when it ends.
  if (rings === "off" || rings === "on") return { ...others, isSilent: rings === "off" };

  return { ...others, isSilent: false, minutesBefore: rings === "own" ? null : rings };
}

export const listCalendars = defineOperation("calendar.list", z.object({}), (scope): Calendar[] =>
  scope.rows(calendars).all(FOLLOWED),
);

const readingMessage = (site: string): Message => message(t("⏳ Reading the calendar at {site}…", { site }));

/** Answers with a message that becomes the receipt once the calendar is read. With `progressId`, it takes that one over. */
export const followCalendar = defineOperation(
  "calendar.follow",
  settings.extend({ url: z.string(), progressId: idSchema.optional() }),
  (scope, { url: typed, progressId, ...chosen }): Change<"calendar"> => {
    const url = calendarAddress(typed);
    const address = { url, addressKey: addressKey(url), site: siteOf(url) };
    const known = scope
      .rows(calendars)
      .first(eq(calendars.addressKey, address.addressKey), desc(calendars.id));
    const { topicId, now: createdAt } = scope;

    if (known?.deletedAt !== null) checkCalendarRoom(scope);

    // Undo must not hold the address, so it is written apart.
    const revived =
      known &&
      scope.rows(calendars).update(known.id, { url, ...(known.deletedAt && { readAt: null, topicId }) });
    const change = revived
      ? changeItem(scope, "calendar", revived, { ...columnsOf(chosen), deletedAt: null })
      : createItem(scope, "calendar", { ...address, ...columnsOf(chosen), topicId, createdAt });
    eraseTraces(scope, url);

    const isAsItWas = known?.deletedAt === null && known.url !== null && known.readAt !== null;
    const card = isAsItWas ? calendarReceipt(scope, change) : readingMessage(address.site);
    if (progressId) replaceProgress(scope, progressId, card);

    const shownIn = progressId ?? reply(scope, card);
    if (!isAsItWas) checkFor(scope, change.item.id, shownIn);

    return change;
  },
);

function checkCalendarRoom(scope: Scope): void {
  if (scope.rows(calendars).count(FOLLOWED) >= LIMITS.calendars)
    throw new UserError(
      phrase(
        "This chat follows {limit} calendars, which is the limit. Unfollow one in /calendars, then try again.",
        {
          limit: LIMITS.calendars,
        },
      ),
    );
}

/** The result is written over that message. */
function checkFor(scope: Scope, id: number, progressId: number | null): void {
  scope.rows(calendars).set(id, { progressId });
  fireCheck(scope, id);
}

export const changeCalendar = defineOperation(
  "calendar.change",
  settings.extend(byId.shape),
  (scope, { id, ...chosen }): Change<"calendar"> =>
    changeItem(scope, "calendar", findItem(scope, "calendar", id), columnsOf(chosen)),
);

/** For an address that was reset. The calendar keeps its settings, and what follows or skips its events. */
export const readdressCalendar = defineOperation(
  "calendar.readdress",
  byId.extend({ url: z.string() }),
  (scope, { id, url: typed }): Calendar => {
    const url = calendarAddress(typed);
    const address = { url, addressKey: addressKey(url), site: siteOf(url) };
    const isOther = and(FOLLOWED, eq(calendars.addressKey, address.addressKey), ne(calendars.id, id));
    if (scope.rows(calendars).first(isOther))
      throw new UserError(phrase("You follow that address already, as another calendar."), { field: "url" });

    scope.rows(calendars).set(findItem(scope, "calendar", id).id, { ...address, digest: null });
    checkFor(scope, id, getsReceipt(scope) ? reply(scope, readingMessage(address.site)) : null);

    return findItem(scope, "calendar", id);
  },
);

export const unfollowCalendar = defineOperation("calendar.unfollow", byId, (scope, { id }) =>
  trashItem(scope, "calendar", id),
);

/** In the chat, the result replaces `messageId`, or else comes as a new message. */
export const checkCalendar = defineOperation(
  "calendar.check",
  byId.extend({ messageId: z.int().optional() }),
  (scope, { id, messageId }): Calendar => {
    const calendar = findItem(scope, "calendar", id);
    if (calendar.progressId !== null)
      throw new UserError(phrase("I am checking it now."), { kind: "conflict" });

    checkFor(scope, id, getsReceipt(scope) ? reply(scope, readingMessage(calendar.site), messageId) : null);
    return calendar;
  },
);

/** For a link or a feed that has turned out to be a calendar. False if the chat cannot follow another. */
export function followInstead(scope: Scope, url: string, progressId: number): boolean {
  return !(orRefusal(() => followCalendar(scope, { url, progressId })) instanceof UserError);
}
