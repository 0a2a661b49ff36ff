import { inRows, type Message, message } from "../../base/text/message.ts";
import { bold, dotted, italic, lines, paragraphs } from "../../base/text/rich.ts";
import { t, translate, word } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { configFields } from "../../engine/plugins/config.ts";
import { listPlugins, type PluginState } from "../../engine/plugins/settings.ts";
import type { Scope } from "../../engine/scope.ts";
import { configLines } from "../../features/schedules/cards/schedules.ts";
import * as actions from "../actions.ts";

const MOST_BUTTONS = 60;

export function pluginList(scope: Scope): Message {
  const all = listPlugins(scope, {});
  const { brokenPlugins } = scope.core;
  const entries = (isJob: boolean): string[] =>
    all
      .filter(({ plugin }) => "config" in plugin === isJob)
      .map(({ plugin, enabled }) => `${enabled ? "✅" : "⏸"} ${translate(plugin.title)} (${plugin.type})`);
  const buttons = all
    .slice(0, MOST_BUTTONS)
    .map(({ plugin }) => actions.openPlugin.button(oneLine(translate(plugin.title), 30), plugin.type));

  return message(
    paragraphs(
      lines(bold(t("Job types")), ...entries(true)),
      lines(bold(t("Sources, which read links")), ...entries(false)),
      brokenPlugins.length > 0 &&
        lines(
          bold(t("Not loaded")),
          ...brokenPlugins.map(({ name, reason }) => `⚠️ ${name}: ${oneLine(word(reason), 200)}`),
        ),
    ),
    ...inRows(buttons, 3),
  );
}

export function pluginCard(scope: Scope, { plugin, enabled, config }: PluginState): Message {
  const { type } = plugin;
  const fields = "config" in plugin ? configFields(plugin) : [];
  const buttons = fields.map(({ title }, index) => actions.configurePlugin.button(title, type, index));
  const whileOff =
    "config" in plugin
      ? t("Its schedules are skipped while it is off.")
      : t("Its links are kept as bookmarks while it is off.");

  return message(
    lines(
      dotted(bold(translate(plugin.title)), enabled ? t("on") : t("off")),
      translate(plugin.description),
      configLines(scope, type, config),
      !enabled && italic(whileOff),
      enabled &&
        fields.length > 0 &&
        italic(t("What you set here applies to each schedule that does not set it itself.")),
    ),
    ...inRows(buttons, 3),
    [
      actions.switchPlugin.button(enabled ? t("Disable") : t("Enable"), type, !enabled),
      actions.pluginsPage.button(t("‹ All")),
    ],
  );
}
