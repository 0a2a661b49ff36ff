import { brief } from "./plans.ts";

const COURIER = "src/engine/outbox/courier.js";
const SEND = "await messenger.send(parcel.address, parcel.payload)";

/** Deliberate bugs in the built code, each with the verdict that the checker must reach. */
export const SABOTAGE = [
  {
    name: "the outbox marks a failed send as sent",
    verdict: "lost",
    patch: { file: COURIER, find: SEND, replacement: `{ messageId: 0, ...(${SEND}), status: "sent" }` },
    plan: { ...brief(), failsAtEnd: 5 },
  },
  {
    name: "the outbox sends twice",
    verdict: "repeated",
    patch: { file: COURIER, find: SEND, replacement: `[${SEND}, ${SEND}][0]` },
    plan: brief(),
  },
  {
    name: "the inbox forgets the updates it has seen",
    verdict: "twice",
    patch: {
      file: "src/engine/inbox/updates.js",
      find: ".update(update.payload)",
      replacement: ".update(String(Math.random()))",
    },
    plan: brief("update-redelivered", 2),
  },
  {
    name: "an episode forgets its finished speech",
    verdict: "respoken",
    patch: {
      file: "src/features/podcasts/making.js",
      find: "existsSync(fileOf(text))",
      replacement: "false",
    },
    plan: {
      ...brief("kill-in-speech"),
      chats: 5,
      reminders: 0,
      gap: 1000,
      features: { listeners: 1, gap: 5000 },
      rounds: { process: 1 },
    },
  },
];
