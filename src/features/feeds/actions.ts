import { defineAction, flag, id, page } from "../../engine/cards/action.ts";

export const feedsPage = defineAction("feeds", page);
export const openFeed = defineAction("feed", id);
export const refresh = defineAction("feed.refresh", id);
export const filterFeed = defineAction("feed.filter", id);
export const switchFeed = defineAction("feed.on", id, flag);
export const holdFeed = defineAction("feed.hold", id, flag);
export const dropFeed = defineAction("feed.delete", id);
