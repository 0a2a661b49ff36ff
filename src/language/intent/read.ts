// Which reading wins when a message has several. The order holds for every language: the readers
// know no words, and ask the language pack through ../index.ts.

import type { Intent } from "../intent.ts";
import { aheadOfItem, newOccasion, pauseExcept } from "./about-items.ts";
import {
  agreementChange,
  alertChange,
  answerToRequest,
  caring,
  leaveAlone,
  sentQuestion,
} from "./agreements.ts";
import {
  absence,
  answerToEarlierQuestion,
  answerToQuestion,
  answerWithTime,
  answerWithYesOrNo,
  commandInWords,
  listenRequest,
  location,
} from "./answers.ts";
import { calendarRequest, changeToEvent } from "./calendars.ts";
import {
  answerWithItem,
  change,
  cuedChange,
  doubtfulChange,
  finishedAlready,
  sameChange,
} from "./changes.ts";
import { calendarEntry, straySnooze } from "./events.ts";
import {
  afterRing,
  bareHour,
  notDone,
  replyToCard,
  replyToRing,
  restoring,
  secondThought,
  takingBack,
} from "./follow-ups.ts";
import { lastListRequest, listRequest, looseListRequest, replyToList } from "./lists.ts";
import { chore, moveOnWeekdaysOrAdd, moveOrAdd } from "./new-or-change.ts";
import { aboutPerson, absentee, answerWithPerson, assigning, forgetName, ownPlace } from "./people.ts";
import { answerToBulk, answerToTriage, changeToList, clearing } from "./pile.ts";
import { cuedQuestion, question } from "./questions.ts";
import * as requests from "./requests.ts";
import type { Reader, Situation } from "./situation.ts";
import { reviewNow, rewording, runNow, standingQuestion, stopTelling } from "./standing.ts";
import { stock, stockCorrection, stockInReply } from "./stock.ts";
import { unreadWatch, watchChange, watchInReply, watchRequest } from "./watches.ts";

/** These win over an open form, which would otherwise take any text for its answer. */
const BEFORE_FORMS: Reader[] = [
  takingBack,
  pauseExcept,
  commandInWords,
  calendarRequest,
  answerWithPerson,
  replyToList,
  assigning,
  caring,
  leaveAlone,
  forgetName,
  stockCorrection,
  notDone,
  withoutModel(requests.noteSearch),
  listenRequest,
  watchRequest,
  watchInReply,
  stopTelling,
  alertChange,
  agreementChange,
  sentQuestion,
  stockInReply,
  replyToRing,
  replyToCard,
  answerWithTime,
  cuedQuestion,
  answerWithItem,
  aheadOfItem,
  cuedChange,
  requests.clearReminder,
  answerToQuestion,
  location,
];

/** From the most certain reading to the least. */
const AFTER_FORMS: Reader[] = [
  watchChange,
  rewording,
  standingQuestion,
  reviewNow,
  runNow,
  listRequest,
  answerToRequest,
  absence,
  absentee,
  clearing,
  stock,
  sameChange,
  aboutPerson,
  question,
  answerToTriage,
  answerToBulk,
  afterRing,
  answerWithYesOrNo,
  dataFile,
  requests.newTask,
  requests.doneByNumber,
  secondThought,
  requests.charges,
  restoring,
  changeToList,
  change,
  looseListRequest,
  withoutModel(requests.stopPodcast),
  requests.schedule,
  requests.memory,
  requests.bareLinks,
  requests.subscription,
  requests.why,
  requests.unreadPodcast,
  moveOrAdd,
  moveOnWeekdaysOrAdd,
  requests.otherReminder,
  requests.file,
  withoutModel(requests.unreadRule),
  withoutModel(unreadWatch),
  requests.sharedLink,
  finishedAlready,
  withoutModel(requests.note),
  withoutModel(requests.smallTalk),
  ownPlace,
  answerToEarlierQuestion,
  bareHour,
  withoutModel(calendarEntry),
  withoutModel(newOccasion),
  withoutModel(lastListRequest),
  withoutModel(chore),
  changeToEvent,
  withoutModel(straySnooze),
  withoutModel(doubtfulChange),
];

/** With `yieldsToForm`, the intent applies only if no open form takes the message. */
export function readIntent(text: string, situation: Situation): { intent: Intent; yieldsToForm: boolean } {
  const first = firstOf(BEFORE_FORMS, text, situation);
  const intent = first ?? firstOf(AFTER_FORMS, text, situation) ?? { kind: text ? "unread" : "empty" };

  return { intent, yieldsToForm: first === null };
}

function firstOf(readers: Reader[], text: string, situation: Situation): Intent | null {
  for (const read of readers) {
    const intent = read(text, situation);
    if (intent) return intent;
  }

  return null;
}

/** For messages that a model reads better. */
function withoutModel(read: Reader): Reader {
  return (text, situation) => (situation.hasModel ? null : read(text, situation));
}

/** With "remind me to send this", the file belongs to the reminder instead. */
function dataFile(text: string, situation: Situation): Intent | null {
  if (situation.file !== "data" || situation.reminders()[0]?.reading.cued) return null;

  return { kind: "import", otherwise: readIntent(text, { ...situation, file: "other" }).intent };
}
