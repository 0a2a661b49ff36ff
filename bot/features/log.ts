import { t } from "../../src/base/text/t.ts";
import { logFor, putRight } from "../../src/chat/log.ts";
import { itemsInMind } from "../../src/chat/requests/in-mind.ts";
import { findItem } from "../../src/engine/changes/items.ts";
import * as actions from "../../src/features/log/actions.ts";
import { logCard, logList } from "../../src/features/log/cards/log.ts";
import { hasLog, loggedItems } from "../../src/features/log/entries.ts";
import { Feature } from "../feature.ts";
import { repliedTo } from "../said.ts";

export const log = new Feature()
  .onCommand("log", (chat, words, ctx) => {
    const replied = repliedTo(ctx.message);
    const [item, other] = replied && !words ? itemsInMind(chat, replied.message_id).items : [];

    chat.say(item && !other && "title" in item && hasLog(item) ? logCard(chat, item) : logFor(chat, words));
  })
  .onCommand("stock", (chat, words) => {
    const counted = loggedItems(chat).filter(({ stock }) => stock);

    if (words) chat.say(logFor(chat, words));
    else if (counted.length > 0) chat.say(logList(chat, counted, 0, false));
    else chat.say(t("Nothing is counted yet. Reply to a repeat’s ring with “30 tablets left”."));
  })
  .onPressShow(actions.logsPage, (chat, [page]) => logList(chat, loggedItems(chat), page))
  .onPressShow(actions.openLog, (chat, [id, offset]) => logCard(chat, findItem(chat, "task", id), offset))
  .onPressShow(actions.logDone, (chat, [id, offset]) =>
    logCard(chat, putRight(chat, { id, done: true }).task, offset, id),
  )
  .onPressShow(actions.logUndo, (chat, [id, offset]) =>
    logCard(chat, putRight(chat, { id, done: false }).task, offset),
  );
