import {
  bold,
  clip,
  defineJobType,
  italic,
  type JobResult,
  lines,
  paragraphs,
  phrase,
  rich,
  t,
  translatable,
  word,
  z,
} from "../../src/plugin-api.ts";
import { pickNotes } from "./pick.ts";

const VERDICTS = { sooner: phrase("Sooner"), later: phrase("Later"), never: phrase("Never") };
const NONE_DUE = phrase("No note is due to come back.");
const NONE_ON_THIS_DAY = phrase("No note from this day in an earlier year is due.");

const pressSchema = z.tuple([z.enum(["sooner", "later", "never"]), z.coerce.number<string>().int()]);

// The notes share this many characters, so that they and their buttons are one message.
const ROOM = 3200;

export const resurface = defineJobType({
  type: "resurface",
  title: translatable("Resurfaced notes"),
  description: translatable("Brings back old notes."),
  words: ["resurface", "resurface notes", "resurface old notes", "old notes", "forgotten notes"],

  config: z.object({
    mode: z
      .enum(["mix", "forgotten", "on_this_day", "random"])
      .default("mix")
      .meta({
        title: translatable("Which notes"),
        labels: {
          mix: translatable("mix"),
          forgotten: translatable("forgotten"),
          on_this_day: translatable("on this day"),
          random: translatable("random"),
        },
        description: translatable(
          "Forgotten ones, those saved on this day in earlier years, a mix of the two, or any.",
        ),
      }),
    limit: z
      .number()
      .int()
      .min(1)
      .max(10)
      .default(3)
      .meta({
        title: translatable("How many"),
        description: translatable("Notes each time, from 1 to 10."),
        examples: [1, 3, 5],
      }),
  }),

  run({ name, config, notes, formatDay }): JobResult {
    const picks = pickNotes(notes, config.mode, config.limit);
    const counts = { notes: picks.length };

    if (picks.length === 0) {
      const none = config.mode === "on_this_day" ? NONE_ON_THIS_DAY : NONE_DUE;

      return { reason: phrase("{none} Each rests at least 7 days after it is shown.", { none }), counts };
    }

    const number = (index: number, mark: string): string => (picks.length > 1 ? `${index + 1}${mark} ` : "");
    const entries = picks.map(({ note, onThisDay }, index) => {
      const day = formatDay(note.createdAt);

      return lines(
        `${number(index, ".")}${clip(note.text, Math.floor(ROOM / Math.max(picks.length, 4)))}`,
        italic(onThisDay ? t("On this day: saved {day}", { day }) : t("Saved {day}", { day })),
      );
    });

    const buttons = picks.map(({ note }, index) =>
      Object.entries(VERDICTS).map(([verdict, label]) => ({
        text: `${number(index, "")}${word(label)}`,
        value: `${verdict}:${note.id}`,
      })),
    );

    return {
      message: { ...paragraphs(rich("🌱 ", bold(name)), ...entries), buttons },
      surfaced: picks.map(({ note }) => note.id),
      counts,
    };
  },

  onButton(value, { reviewNote, formatDay }): string {
    const [verdict, id] = pressSchema.parse(value.split(":"));
    const returnsAt = reviewNote(id, verdict);

    if (returnsAt === null) return t("It will not come back. It stays in /notes.");

    const day = formatDay(returnsAt);
    return verdict === "sooner"
      ? t("First in line from {day}.", { day })
      : t("It rests until {day}.", { day });
  },
});
