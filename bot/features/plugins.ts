import { UserError } from "../../src/base/errors.ts";
import { join } from "../../src/base/text/rich.ts";
import { phrase, t } from "../../src/base/text/t.ts";
import * as actions from "../../src/chat/actions.ts";
import { askForText } from "../../src/chat/questions/answers.ts";
import { pluginCard, pluginList } from "../../src/chat/workspace/plugin-cards.ts";
import { requireInvited } from "../../src/engine/access/guests.ts";
import { configFields, describeValues, findJobType } from "../../src/engine/plugins/config.ts";
import { changePlugin, findPlugin } from "../../src/engine/plugins/settings.ts";
import { Feature } from "../feature.ts";

export const plugins = new Feature()
  .onCommand("plugins", (chat) => chat.say(pluginList(chat)))
  .onPressShow(actions.pluginsPage, (chat) => pluginList(chat))
  .onPressShow(actions.openPlugin, (chat, [type]) => pluginCard(chat, findPlugin(chat, type)))
  .onPressShow(actions.switchPlugin, (chat, [type, enabled]) =>
    pluginCard(chat, changePlugin(chat, { type, enabled })),
  )
  .onPress(actions.configurePlugin, (chat, [type, index]) => {
    requireInvited(chat);

    const field = configFields(findJobType(chat.core, type))[index];
    if (!field) throw new UserError(phrase("That button is out of date."));

    const hasOptions = field.enum || field.type === "boolean";
    const question = join(" ", [
      `${field.title}.`,
      field.description,
      hasOptions && t("It takes {values}.", { values: describeValues(field) }),
      t("Send a value, or “default”."),
    ]).text;

    chat.show(askForText(chat, { kind: "pluginSetting", type, key: field.key }, question));
  });
