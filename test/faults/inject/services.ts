import { setTimeout as sleep } from "node:timers/promises";
import * as steps from "../../stand-ins/openai.ts";
import { until } from "../until.ts";

// The bot rightly waits minutes for an upload, which is longer than a run.
const NO_UPLOAD = /^(sendMessage|edit)/;

function failing(kind, method) {
  return async ({ telegram }, random) => {
    const times = random.pick([1, 1, 2]);
    const fired = telegram.faults.length + times;

    telegram.fail(kind, { times, method, retryAfter: random.between(1, 3) });
    await until(`a call to answer with ${kind}`, () => telegram.faults.length >= fired);
  };
}

export const TELEGRAM_FAULTS = {
  "telegram-429": failing(429),
  "telegram-500": failing(500),
  "telegram-502": failing(502),
  "telegram-reset": failing("reset"),
  "telegram-hang": failing("hang", NO_UPLOAD),
  "telegram-accept-then-reset": failing("accept-then-reset"),
  "telegram-accept-then-hang": failing("accept-then-hang", NO_UPLOAD),
  "telegram-poll-reset": failing("accept-then-reset", "getUpdates"),

  async "telegram-outage"({ telegram, cut }, random) {
    cut();
    await telegram.goDown();
    await sleep(random.between(500, 2500));
    await telegram.comeBack();
  },

  async "update-redelivered"({ telegram, log }, random) {
    const count = random.between(3, 10);

    // A message holds five requests at most.
    await until(
      "updates to be confirmed",
      () => log.requests.length > count * 5 && telegram.unconfirmed === 0,
    );
    telegram.redeliver(count);
  },
};

function answering(answers, times = 1) {
  return ({ model }, random) => until("a request to the model", model.arm(random.pick(answers), times));
}

export const MODEL_FAULTS = {
  "model-hangs": answering([steps.hangs]),
  "model-errs": answering(
    [() => steps.fails(500), () => steps.fails(429, { retryAfter: 1 }), steps.errorIn200],
    2,
  ),
  "model-rubbish": answering([
    steps.rubbish,
    steps.emptyChoices,
    () => steps.cutOff(),
    () => steps.calls("manage_reminder", '{"action": "ups'),
    () => steps.calls("no_such_tool"),
    (words) => steps.says(`Certainly, I have seen to "${words}".`),
  ]),
};

export const CLOCK_FAULTS = {
  "clock-forward": ({ clock }, random) => clock.step(random.between(5000, 130_000)),
  "clock-back": ({ clock }, random) => clock.step(-random.between(2000, 70_000)),
};
