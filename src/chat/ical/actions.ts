import { defineAction, flag } from "../../engine/cards/action.ts";

/** With whether it replaces the earlier ones. */
export const newAddress = defineAction("ical.new", flag);
export const stopAddresses = defineAction("ical.stop").styled("danger");
