// Readers of sentences about what crosses between chats.
import {
  acknowledges,
  agreementSentenceIn,
  alertSentenceIn,
  asksToBeLeftAlone,
  caringIn,
  questionAboutOtherIn,
  readDone,
} from "../index.ts";
import { yesOrNo } from "../yes-no.ts";
import type { Reader } from "./situation.ts";

export const alertChange: Reader = (text, { file }) => {
  const said = file ? null : alertSentenceIn(text);

  return said && { kind: "alert", said };
};

/** "Stop reminders from Monday" has the same form, so the name must be of someone who has asked. */
export const agreementChange: Reader = (text, { agreementsWith }) => {
  const said = agreementSentenceIn(text);
  const ids = said ? agreementsWith(said.name, said.covers) : [];

  return said && ids.length > 0 ? { kind: "answerRequest", ids, agrees: said.agrees } : null;
};

/** "Did Bo take the pills?" asks what became of a reminder that was set for Bo. */
export const sentQuestion: Reader = (text, { titleSentTo }) => {
  const said = questionAboutOtherIn(text);
  const title = said && titleSentTo(said.name, said.about);

  return title ? { kind: "why", words: title.split(/\s+/) } : null;
};

export const answerToRequest: Reader = (text, { requestShown }) => {
  const agrees = yesOrNo(text);
  const id = agrees === undefined ? undefined : requestShown();

  return agrees !== undefined && id !== undefined ? { kind: "answerRequest", ids: [id], agrees } : null;
};

/** "I gave Bo his pills", "did Bo miss any", and the answers to an alert. */
export const caring: Reader = (text, { alertInView, replied, titleSentTo }) => {
  const said = caringIn(text);
  if (said && (said.name ? titleSentTo(said.name, said.about ?? "") : alertInView()))
    return { kind: "caring", ...said };
  if (!replied || !alertInView()) return null;
  if (acknowledges(text)) return { kind: "thank", isForRing: false };

  return readDone(text)?.fits("") ? { kind: "caring", wish: "given" } : null;
};

export const leaveAlone: Reader = (text, { agreementInView }) => {
  const agreementId = asksToBeLeftAlone(text) && agreementInView();

  return agreementId ? { kind: "leaveAlone", agreementId } : null;
};
