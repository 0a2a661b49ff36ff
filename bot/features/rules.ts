import { t } from "../../src/base/text/t.ts";
import { findItem } from "../../src/engine/changes/items.ts";
import * as actions from "../../src/features/rules/actions.ts";
import { newestOnly, ruleHistoryList, ruleTestCard } from "../../src/features/rules/cards/rule-runs.ts";
import { ruleCard, ruleList, ruleReceipt } from "../../src/features/rules/cards/rules.ts";
import { deleteRule, runRule, saveRule } from "../../src/features/rules/operations.ts";
import { Feature } from "../feature.ts";

export function rules(): Feature {
  return new Feature()
    .onCommand("rules", (chat) => chat.say(ruleList(chat, 0)))
    .onPress(actions.rulesPage, (chat, [page]) => chat.show(ruleList(chat, page)))
    .onPress(actions.openRule, (chat, [id]) => chat.show(ruleCard(chat, findItem(chat, "rule", id))))
    .onPress(actions.switchRule, (chat, [id, enabled]) =>
      chat.show(ruleCard(chat, saveRule(chat, { id, enabled }).item)),
    )
    .onPress(actions.dropRule, (chat, [id]) => chat.show(ruleReceipt(chat, deleteRule(chat, { id }))))
    .onPress(actions.tryRule, (chat, [id]) => chat.show(ruleTestCard(chat, id)))
    .onPress(actions.ruleHistoryPage, (chat, [id, page]) => chat.show(ruleHistoryList(chat, id, page)))
    .onPress(actions.runRuleNow, (chat, [id]) => {
      const only = newestOnly(findItem(chat, "rule", id), runRule(chat, { id }));

      chat.toast(only ? t("Running it now, {only}", { only }) : t("Running it now…"));
    });
}
