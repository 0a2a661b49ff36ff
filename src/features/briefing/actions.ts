import { defineAction, id, whole } from "../../engine/cards/action.ts";

// These carry the number of days, then where the overdue list and the days' entries begin.
export const agendaPage = defineAction("agenda", whole, whole, whole);
export const agendaTick = defineAction("agenda.tick", id, whole, whole, whole);
/** On agendas that were sent before they had pages. */
export const agendaDone = defineAction("agenda.done", id, whole);
