import { setTimeout as sleep } from "node:timers/promises";
import { send, startServer } from "../stand-ins/server.ts";
import { until } from "./until.ts";

const LIMIT = 5000;
const EVERY_FAILURE = 5;

/** A shop with a page for each chat. Its price goes to and fro across the limit, and is never the same twice. */
export async function startShop() {
  const prices = new Map();
  const shop = { prices, isCalm: true, asked: 0 };

  const server = await startServer(({ url }, _body, response) => {
    const price = prices.get(Number(url.split("/").at(-1)));
    if (!price || (!shop.isCalm && ++shop.asked % EVERY_FAILURE === 0))
      return send(response, 503, "text/html", "<p>Back soon. Postage is 3 €.</p>");

    const product = {
      "@type": "Product",
      name: "Lamp",
      offers: { price: price.value, priceCurrency: "EUR" },
    };
    price.wasServed = true;
    send(
      response,
      200,
      "text/html",
      `<script type="application/ld+json">${JSON.stringify(product)}</script>`,
    );
  });

  return Object.assign(shop, { url: server.url, host: new URL(server.url).host, close: server.close });
}

function nextPrice({ shop, log }, { id }) {
  const count = log.prices.filter(({ chatId }) => chatId === id).length;
  const isLow = count % 2 === 1;
  const price = { chatId: id, isLow, value: isLow ? LIMIT - count : LIMIT + count + 1, wasServed: false };

  log.prices.push(price);
  shop.prices.set(id, price);
}

export async function setUpWatches(rig) {
  for (const person of rig.watchers) {
    nextPrice(rig, person);
    person.say(`tell me when ${rig.shop.url}/lamps/${person.id} drops below ${LIMIT}, every 5 minutes`);
    await until("a watch's first look", () => person.messages.some(({ text }) => text.includes("not below")));
  }
}

/** Each presses Run now. The price moves on once a check has seen it and had no news, which shows that it is stored. */
export async function runWatches(rig, gap, isOver) {
  const { shop, watchers } = rig;
  shop.isCalm = false;

  while (watchers.length > 0 && !isOver()) {
    for (const person of watchers) {
      const seen = `${shop.prices.get(person.id).value}.00 EUR`;

      if (person.messages.some(({ text }) => text.includes(seen) && !text.includes("🔔")))
        nextPrice(rig, person);
      person.press("Run now");
    }
    await sleep(gap);
  }

  shop.isCalm = true;
}
