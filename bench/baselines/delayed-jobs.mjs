import { Worker } from "bullmq";
import { Api, InlineKeyboard } from "grammy";

const { TOKEN, API_ROOT, REDIS_URL, CONCURRENCY } = process.env;

const api = new Api(TOKEN, { apiRoot: API_ROOT });
const buttons = new InlineKeyboard().text("✓ Done", "done").text("💤 Snooze", "snooze");

const worker = new Worker(
  "reminders",
  async ({ data }) => {
    await api.sendMessage(data.chatId, `⏰ ${data.title}`, { reply_markup: buttons });
  },
  { connection: { url: REDIS_URL, maxRetriesPerRequest: null }, concurrency: Number(CONCURRENCY) },
);

await worker.waitUntilReady();
console.log("ready");
