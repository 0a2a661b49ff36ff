import { defineAction, flag, id } from "../../engine/cards/action.ts";

export const allowSender = defineAction("agreement.allow", id).styled("success");
export const declineSender = defineAction("agreement.decline", id).styled("danger");
export const showAgreements = defineAction("agreements");

/** The flag is set for the recipient's clock. */
export const chooseClock = defineAction("sent.clock", id, flag);
/** In a group: the reminder moves to the zone of the presser's private chat. */
export const useOwnClock = defineAction("people.clock", id);
/** A sent reminder, and the time of it that its sender marked done. */
export const undoGiven = defineAction("sent.undo", id, id);
export const keepAsOwn = defineAction("sent.keep", id);
/** A question, and the place of a person among its choices. */
export const chooseRecipient = defineAction("sent.to", id, id);

/** A reminder, and the place of a person among those whom its name fits. */
export const chooseContact = defineAction("alert.to", id, id);
export const dropAlert = defineAction("alert.off", id);
