// Buttons stay in chats for years, so a name here keeps its meaning.

import { z } from "zod";
import { prioritySchema } from "../../db/shapes/task.ts";
import { timeOfDaySchema } from "../../time/timing.ts";
import { defineAction, flag, whole } from "./action.ts";

const id = whole;
const page = whole;

export const undo = defineAction("undo", id);

export const schedulesPage = defineAction("schedules", page);
export const openSchedule = defineAction("schedule", id);
export const runNow = defineAction("run", id);
export const forceRun = defineAction("run.force", id);
export const switchSchedule = defineAction("schedule.on", id, flag);
export const editSchedule = defineAction("schedule.edit", id);
export const dropSchedule = defineAction("schedule.delete", id);
/** The one that stays, then the one that goes. */
export const replaceSchedule = defineAction("schedule.replace", id, id);
export const newSchedule = defineAction("schedule.new");
export const historyPage = defineAction("history", id, page);
export const openRun = defineAction("history.run", id);
export const jobButton = defineAction("job", z.string(), z.string());

export const remindersPage = defineAction("reminders", page);
export const openReminder = defineAction("reminder", id);
export const retimeReminder = defineAction("reminder.time", id);
export const retitleReminder = defineAction("reminder.title", id);
export const setPriority = defineAction("reminder.priority", id, prioritySchema);
export const switchReminder = defineAction("reminder.on", id, flag);
export const stopNagging = defineAction("reminder.quiet", id);
export const skipNext = defineAction("reminder.skip", id, whole);
export const finishReminder = defineAction("reminder.done", id);
export const dropReminder = defineAction("reminder.delete", id);
export const moveReminder = defineAction("reminder.move", id, timeOfDaySchema);

// These carry the run that rang.
export const ringDone = defineAction("ring.done", id);
export const ringUndo = defineAction("ring.undo", id);
export const ringSnoozeMenu = defineAction("ring.menu", id);
export const ringSnooze = defineAction("ring.snooze", id, z.enum(["10m", "1h", "evening", "tomorrow"]));
export const ringBack = defineAction("ring.back", id);

// These carry the number of days, then where the overdue list and the days' entries begin.
export const agendaPage = defineAction("agenda", whole, whole, whole);
export const agendaTick = defineAction("agenda.tick", id, whole, whole, whole);
/** On agendas that were sent before they had pages. */
export const agendaDone = defineAction("agenda.done", id, whole);

export const notesPage = defineAction(
  "notes",
  z.enum(["notes", "unread", "archive", "memories", "trash"]),
  page,
);
export const searchPage = defineAction("search", id, page);
export const openNote = defineAction("note", id);
export const rewriteNote = defineAction("note.edit", id);
export const markNote = defineAction("note.flag", id, z.enum(["read", "archived", "trashed"]), flag);
export const resendFile = defineAction("note.file", id);

/** From a message that stays as it is. */
export const showNote = defineAction("note.show", id);
export const readPage = defineAction("note.read", id);
export const sortQueued = defineAction("queue", id, z.enum(["read", "later", "archived"]));

export const feedsPage = defineAction("feeds", page);
export const openFeed = defineAction("feed", id);
export const refresh = defineAction("feed.refresh", id);
export const filterFeed = defineAction("feed.filter", id);
export const switchFeed = defineAction("feed.on", id, flag);
export const holdFeed = defineAction("feed.hold", id, flag);
export const dropFeed = defineAction("feed.delete", id);

export const pluginsPage = defineAction("plugins");
export const openPlugin = defineAction("plugin", z.string());
export const switchPlugin = defineAction("plugin.on", z.string(), flag);
export const configurePlugin = defineAction("plugin.set", z.string(), whole);

// These carry a stored question.
export const chooseTime = defineAction("pick", id, whole);
export const keepAsNote = defineAction("as.note", id);
export const keepAsReminder = defineAction("as.reminder", id);
export const confirmCall = defineAction("confirm", id);
export const dismissQuestion = defineAction("dismiss", id);
export const retryTurn = defineAction("turn.retry", id);

export const openSettings = defineAction("settings", z.enum(["main", "dayParts"]));
export const chooseZone = defineAction("zone", z.string());
export const changeSetting = defineAction(
  "setting",
  z.enum([
    "zone",
    "quietHours",
    "lateLimitHours",
    "workingHours",
    "dailyCap",
    "default",
    "morning",
    "afternoon",
    "evening",
    "tonight",
    "endOfDay",
  ]),
);
export const chooseClock = defineAction("clock", z.enum(["12", "24"]));
export const chooseDateOrder = defineAction("dates", z.enum(["dayFirst", "monthFirst"]));
export const openGroup = defineAction("group.open", flag);
export const resume = defineAction("resume");
export const pausePage = defineAction("pause.page", page);
export const keepInPause = defineAction("pause.keep", z.enum(["task", "schedule", "rule"]), id, flag, page);

export const newKey = defineAction("key.new");
export const dropKey = defineAction("key.revoke", id);

export const removePerson = defineAction("person.remove", id, flag);
export const confirmForget = defineAction("forget", id);
export const closeCard = defineAction("close");
