import { Bot, InlineKeyboard } from "grammy";

const bot = new Bot(process.env.TOKEN, { client: { apiRoot: process.env.API_ROOT } });

bot.command("button", (ctx) =>
  ctx.reply("Press it", { reply_markup: new InlineKeyboard().text("✓ Done", "done") }),
);
bot.on("message:text", (ctx) => ctx.reply(ctx.message.text));
bot.on("callback_query", (ctx) => Promise.all([ctx.editMessageText("Done"), ctx.answerCallbackQuery()]));

await bot.start({ onStart: () => console.log("ready") });
