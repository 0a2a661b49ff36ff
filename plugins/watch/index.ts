import {
  bold,
  defineJobType,
  type JobContext,
  type JobResult,
  lines,
  linked,
  oneLine,
  type Part,
  phrase,
  type Rich,
  siteOf,
  t,
  translatable,
  WebError,
  word,
  wordingOf,
} from "../../src/plugin-api.ts";
import { describeChange } from "./changes.ts";
import { type WatchConfig, watchConfig } from "./config.ts";
import { IsCalendar, viewPage } from "./page.ts";
import { Missing, markedPrice } from "./price.ts";
import { productIn } from "./product.ts";
import { PRICE, type Sight, sightOf, Unclear } from "./sight.ts";
import { withoutTicking } from "./ticking.ts";

type Context = JobContext<WatchConfig>;

/** What the last check that could read the page saw, and the trouble since. */
interface State {
  last?: { holds?: boolean; value?: number | undefined; text?: string; length: number; hasPrice: boolean };
  trouble?: { checks: number; since: number; isTold: boolean };
}

const CHECKS_BEFORE_NOTICE = 3;
// A site that is down for a few minutes is not worth a message.
const OUTAGE_BEFORE_NOTICE = 6 * 60 * 60 * 1000;

export const watch = defineJobType({
  type: "watch",
  title: translatable("Watch a page"),
  description: translatable("Tells you when a page or its price changes."),
  words: ["page watch"],
  config: watchConfig,
  polls: true,
  usualMinutes: 180,
  shortestMinutes: 5,

  async run(context): Promise<JobResult> {
    const state: State = context.state ?? {};

    try {
      const result = await check(context, state);

      return state.trouble?.isTold ? recovered(context, result) : result;
    } catch (error) {
      if (!(error instanceof WebError)) throw error;

      if (error instanceof IsCalendar) {
        const problem = wordingOf(error);
        const remark = phrase("⚠️ {problem}", { problem });

        return { errors: [problem], remark, name: siteOf(context.config.url), state: {} };
      }

      return troubled(context, state, error);
    }
  },
});

async function check(context: Context, { last, trouble }: State): Promise<JobResult> {
  const { config, web } = context;
  const view = await viewPage(web, config);
  const hints = { language: view.language, near: last?.value ?? config.below ?? config.above };
  const product = productIn(view.data, config.url, hints);
  const page = {
    length: view.text.length,
    hasPrice: (product?.price ?? markedPrice(view, hints)) !== undefined,
  };

  // An error page in any language is far shorter than the page that it replaces. One that stays is believed.
  const hasShrunk = last && last.length > 500 && page.length < last.length / 5 && !config.selector;
  if (hasShrunk && !page.hasPrice && (trouble?.checks ?? 0) < CHECKS_BEFORE_NOTICE - 1)
    throw new WebError(phrase("Most of the page is missing."));

  // What is left on the page of a product that is gone may be the cost of postage.
  const hasLostPrice =
    last?.hasPrice && !page.hasPrice && view.selected.length === 0 && (config.selector ?? PRICE) === PRICE;
  const lost = new Missing(phrase("The page no longer gives a price."));
  if (hasLostPrice && (config.below ?? config.above ?? config.dropsBy ?? config.selector) !== undefined)
    throw lost;

  // Nor does such a page say "sold out".
  const sight = sightOf(config, view, product, hints);
  if (
    hasLostPrice &&
    (config.lacks || config.stock === "in") &&
    !product?.isInStock &&
    "holds" in sight &&
    sight.holds
  )
    throw lost;

  const name = last ? undefined : oneLine(product?.name ?? view.title ?? placeOf(config), 60);
  const kept = "text" in sight ? sight : { holds: sight.holds, value: sight.value };

  return {
    ...(await report(
      { ...context, name: (context.name === t("Watch a page") && name) || context.name },
      last,
      sight,
    )),
    ...(name && { name }),
    state: { last: { ...page, ...kept } } satisfies State,
  };
}

async function report(context: Context, last: State["last"], sight: Sight): Promise<JobResult> {
  const name = bold(context.name);

  if ("text" in sight) {
    const remark = phrase("👀 Now: “{text}”", { text: oneLine(sight.text.slice(0, 1000), 120) });
    if (last?.text === undefined) {
      const explained = phrase(
        "{remark}\nI cannot tell what a change means, so you hear of any. To wait for certain words, say “only if it says …”.",
        { remark },
      );

      return { remark: context.config.selector ? remark : explained, reason: remark };
    }

    // Whoever names a part may want its counter.
    const gist = context.config.selector ? undefined : withoutTicking;
    const change = last.text === sight.text ? [] : await describeChange(last.text, sight.text, gist);
    if (change.length === 0) return { remark, reason: phrase("No change.") };

    return {
      remark,
      reason: phrase("It changed: {change}", { change: oneLine(change.join(" "), 120) }),
      message: news(context, t.rich("🔔 {name} changed", { name }), ...change),
    };
  }

  const { holds, says } = sight;
  if (!holds) return { remark: phrase("👀 {says}", { says }), reason: says };

  // Each drop is news, also one that follows another.
  if (context.config.dropsBy !== undefined)
    return {
      remark: phrase("👀 {says}", { says }),
      reason: says,
      message: news(context, t.rich("🔔 {name}", { name }), word(says)),
    };

  const remark = last
    ? phrase("👀 {says} You will hear when that happens anew.", { says })
    : phrase("👀 {says} That already holds, so you will hear when it happens anew.", { says });
  if (last?.holds) return { remark, reason: phrase("{says} You know that already.", { says }) };

  const line = last ? word(says) : t("{says} That already holds.", { says });
  return { remark, reason: says, message: news(context, t.rich("🔔 {name}", { name }), line) };
}

/** A check that could not read the page changes nothing. Trouble that lasts is told once. */
function troubled(context: Context, { last, trouble }: State, error: WebError): JobResult {
  const { now, config, name } = context;
  const { checks = 0, since = now, isTold = false } = trouble ?? {};
  const problem = wordingOf(error);

  const isLasting = error instanceof Missing || now - since >= OUTAGE_BEFORE_NOTICE;
  const tells = !isTold && (error instanceof Unclear || (isLasting && checks + 1 >= CHECKS_BEFORE_NOTICE));
  const message = news(
    context,
    t.rich("⚠️ I cannot check {name}", { name: bold(name) }),
    word(problem),
    t("I keep trying, and will not say this again. Reply “stop watching” to end it."),
  );

  return {
    errors: [problem],
    remark: phrase("⚠️ {problem} I will keep trying.", { problem }),
    ...(!last && { name: placeOf(config) }),
    ...(tells && { message, isNotice: true }),
    state: {
      ...(last && { last }),
      trouble: { checks: checks + 1, since, isTold: isTold || tells },
    } satisfies State,
  };
}

/** Whoever was told of trouble hears that it is over, with the news if there is any. */
function recovered(context: Context, result: JobResult): JobResult {
  const line = t.rich("✅ I can check {name} again", { name: bold(result.name ?? context.name) });

  return result.message
    ? { ...result, message: lines(result.message, line) }
    : { ...result, message: news(context, line, result.remark && word(result.remark)), isNotice: true };
}

function news({ config }: Context, ...parts: Part[]): Rich {
  return lines(...parts, linked(placeOf(config), config.url));
}

/** The address without its password or query, which may be secret. */
function placeOf({ url }: WatchConfig): string {
  const { host, pathname } = new URL(url);

  return oneLine(host.replace(/^www\./, "") + pathname.replace(/\/$/, ""), 60);
}
