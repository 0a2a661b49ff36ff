import { inRows, type Message, message } from "../../base/text/message.ts";
import { bold, dotted, italic, lines, paragraphs } from "../../base/text/rich.ts";
import { oneLine } from "../../base/text/words.ts";
import * as actions from "../../engine/cards/actions.ts";
import { configFields } from "../../engine/plugins/config.ts";
import { listPlugins, type PluginState } from "../../engine/plugins/settings.ts";
import type { Scope } from "../../engine/scope.ts";
import { configLines } from "../../features/schedules/cards/schedules.ts";

const MOST_BUTTONS = 60;

export function pluginList(scope: Scope): Message {
  const all = listPlugins(scope, {});
  const { brokenPlugins } = scope.core;
  const entries = (isJob: boolean): string[] =>
    all
      .filter(({ plugin }) => "config" in plugin === isJob)
      .map(({ plugin, enabled }) => `${enabled ? "✅" : "⏸"} ${plugin.title} (${plugin.type})`);

  return message(
    paragraphs(
      lines(bold("Job types"), ...entries(true)),
      lines(bold("Sources, which read links"), ...entries(false)),
      brokenPlugins.length > 0 &&
        lines(
          bold("Not loaded"),
          ...brokenPlugins.map(({ name, reason }) => `⚠️ ${name}: ${oneLine(reason, 200)}`),
        ),
    ),
    ...inRows(
      all
        .slice(0, MOST_BUTTONS)
        .map(({ plugin }) => actions.openPlugin.button(oneLine(plugin.title, 30), plugin.type)),
      3,
    ),
  );
}

export function pluginCard(scope: Scope, { plugin, enabled, config }: PluginState): Message {
  const { type } = plugin;
  const fields = "config" in plugin ? configFields(plugin) : [];
  const whileOff =
    "config" in plugin
      ? "Its schedules are skipped while it is off."
      : "Its links are kept as bookmarks while it is off.";

  return message(
    lines(
      dotted(bold(plugin.title), enabled ? "on" : "off"),
      plugin.description,
      configLines(scope, type, config),
      !enabled && italic(whileOff),
      enabled &&
        fields.length > 0 &&
        italic("What you set here applies to each schedule that does not set it itself."),
    ),
    ...inRows(
      fields.map(({ title }, index) => actions.configurePlugin.button(title, type, index)),
      3,
    ),
    [
      actions.switchPlugin.button(enabled ? "Disable" : "Enable", type, !enabled),
      actions.pluginsPage.button("‹ All"),
    ],
  );
}
