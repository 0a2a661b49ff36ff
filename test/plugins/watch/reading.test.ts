import { describe, expect, test } from "vitest";
import { describeChange } from "../../../plugins/watch/changes.ts";
import { amountsIn } from "../../../plugins/watch/numbers.ts";
import { productIn } from "../../../plugins/watch/product.ts";
import { sightOf } from "../../../plugins/watch/sight.ts";
import { withoutTicking } from "../../../plugins/watch/ticking.ts";
import { readView } from "../../../src/io/parsing/view/index.ts";

const URL = "https://shop.example/lamp?size=2";
const NO_HINTS = { language: null, near: undefined };

const view = (body, selector?) =>
  readView({ page: { url: URL, headers: {}, bytes: Buffer.from(body) }, selector });
const ld = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;
const offer = (price, more = {}) => ({ "@type": "Offer", price, priceCurrency: "EUR", ...more });
const product = (offers, more = {}) => ({ "@type": "Product", name: "Lamp", offers, ...more });

function sight(body, config) {
  const seen = view(body, config.selector);

  return sightOf({ url: URL, ...config }, seen, productIn(seen.data, URL, NO_HINTS), NO_HINTS);
}

test.each([
  ["1.048,50 €", [1048.5]],
  ["$1,048.50", [1048.5]],
  ["1\u202f048,50\u00a0zł", [1048.5]],
  ["CHF 1’048.50", [1048.5]],
  ["R$ 1.234.567,8", [1234567.8]],
  ["₹1,04,850", [104850]],
  ["Rp 1.250.000", [1250000]],
  ["49€99", [49.99]],
  ["€ 49,–", [49]],
  ["1 299 kr", [1299]],
  ["１２，８００円", [12800]],
  ["1.2万円", [12000]],
  ["٤٩٫٩٩", [49.99]],
  ["1.2k stars", [1200]],
  ["$.99", [0.99]],
  ["0,048", [0.048]],
  ["1048.500", [1048.5]],
  ["KWD 1.250", [1.25]],
  ["−3.5 °C", [-3.5]],
  ["$49.99$49.99", [49.99]],
  ["2 for 49,99 € -20% (4,99 €/kg)", [49.99]],
  ["87%", [87]],
  ["12.03.2027", []],
  ["1.048 €", [1048]],
  ["1,048", [1.048, 1048]],
  ["1,048", [1048], { language: "en" }],
  ["1,048", [1.048], { language: "de" }],
  ["$1,299", [1299], { near: 2 }],
  ["1,799 €", [1.799], { language: "de", near: 1.7 }],
  ["1.048 €", [1048], { language: "en", near: 900 }],
  ["1.048 €", [1.048, 1048], { language: "en", near: 50 }],
])("%s is %j", (text, values, hints = {}) => {
  expect(amountsIn(text, { ...NO_HINTS, ...hints }).flatMap((amount) => amount.values)).toEqual(values);
});

test.each([
  ["an offer", ld(product(offer("49.99"))), 49.99],
  ["a price as the page writes it", ld(product(offer("1.048,50"))), 1048.5],
  ["a graph", ld({ "@graph": [{ "@id": "#o", ...offer(12) }, product({ "@id": "#o" })] }), 12],
  ["an aggregate", ld([product({ "@type": "AggregateOffer", lowPrice: 30, highPrice: 90 })]), 30],
  ["an aggregate's own offers", ld(product({ offers: [offer(31), offer(29)] })), 29],
  ["the cheapest in stock", ld(product([offer(10, { availability: "OutOfStock" }), offer(20)])), 20],
  ["the size in the address", ld(product([offer(10), offer(20, { url: "/lamp?size=2" })])), 20],
  ["one currency", ld(product([offer(20), offer(18, { priceCurrency: "GBP" })])), 20],
  ["variants", ld({ "@type": "ProductGroup", hasVariant: [product(offer(8)), product(offer(7))] }), 7],
  [
    "no list price",
    ld(product({ priceSpecification: [{ price: 9, priceType: "ListPrice" }, { price: 6 }] })),
    6,
  ],
  ["no related product", ld(product(offer(40), { isRelatedTo: product(offer(4)) })), 40],
  ["the page's own product", ld(product(offer(4))) + ld(product(offer(40), { url: URL })), 40],
  ["no zero", ld(product(offer("0.00"))), undefined],
  ["no endless offers", ld({ "@id": "a", offers: Array(50).fill({ "@id": "a" }) }), undefined],
  [
    "CDATA",
    ld(product(offer(5)))
      .replace(">", ">/*<![CDATA[*/")
      .replace("</", "/*]]>*/</"),
    5,
  ],
  [
    "microdata",
    `<div itemscope itemtype="https://schema.org/Product"><b itemprop="name">Lamp</b>
     <p itemprop="offers" itemscope><span itemprop="price">1.048,50 €</span></p></div>`,
    1048.5,
  ],
  [
    "Open Graph, beside broken JSON",
    '<script type="application/ld+json">{"a":</script><meta property="product:price:amount" content="19.5">',
    19.5,
  ],
])("the price of %s", (_, html, price) => {
  expect(productIn(view(html).data, URL, NO_HINTS)?.price?.values[0]).toBe(price);
});

test.each([
  "<p class=price><del>59,00 €</del> Ursprünglicher Preis war: 59,00 € <ins>49,00 €</ins></p><p>2 € Pfand</p>",
  "<div id=corePrice>-13% <span class=a-price>$49.00</span> <span data-a-strike>$59</span></div><h2>Also</h2><b class=a-price>$5</b>",
  "<span class=old-price>$59</span><span class=price>$49</span><p>Gift wrap $3</p>",
  "<p>UVP 59,00 €</p><p>Jetzt nur 49,– € zzgl. 4,90 € Versand</p><p>oder 12 Raten à 5,00 €</p>",
  "<p>$49</p><p>You save $10. Free shipping on orders over $75, or $5/month</p>",
])("with no structured data, the price in %s is found", (body) => {
  expect(sight(`<h1>Lamp</h1>${body}`, { below: 50 }).value).toBe(49);
});

test.each([
  ["Last updated: March 8, 2027 10:15 am", "Last updated: April 9, 2027 1:15 pm", false],
  ["Stand: Montag, 08.03.2027", "Stand: Dienstag, 09.03.2027", false],
  ["Cook, posted an hour ago, 1,200 views", "Cook, posted 2 days ago, 1.3k views", false],
  ["Koch vor 3 Stunden", "Koch vor einem Tag", false],
  ["meta.timestamp: 1", "meta.timestamp: 2", false],
  ["Updated 3 March: open", "Updated 4 March: closed", true],
  ["Doors: 12 June, 20:00", "Doors: 13 June, 20:00", true],
  ["3 seats left", "2 seats left", true],
])("from “%s” to “%s” is a change: %s", async (before, after, isChange) => {
  expect(await describeChange(before, after, withoutTicking)).toEqual(
    isChange ? [`− ${before}`, `+ ${after}`] : [],
  );
});

describe("a condition", () => {
  const JSON_PAGE = '{"items":[{"unit price":1.048,"name":"A"},{"name":"B"}],"slots":[]}';

  test.each([
    ["<p class=p><del>59 €</del> 49 €</p>", { selector: ".p", below: 50 }, true],
    ["<p class=p>49<sup>99</sup> €</p>", { selector: ".p", below: 50 }, true],
    ["<p class=p>50,00 €</p>", { selector: ".p", below: 50 }, false],
    ["<p class=p>Was $70, now $60</p>", { selector: ".p", below: 50 }, false],
    ['<meta itemprop=price content="51">', { selector: "[itemprop=price]", above: 50 }, true],
    ["<h1>Lamp 3000</h1><p>Only 45 €</p><footer>Postage 3 €</footer>", { below: 40 }, false],
    ["<p class=p>Was $60, now $40</p>", { selector: ".p", below: 50 }, true],
    ["<h1>Stuhl</h1><p>Nicht vorrätig</p>", { stock: "in" }, false],
    [JSON_PAGE, { selector: "items.name", contains: "b" }, true],
    ["42", { above: 40 }, true],
    [JSON_PAGE, { selector: "$.items[0]['unit price']", below: 2 }, true],
    [JSON_PAGE, { selector: "items[-1].name", contains: "b" }, true],
    [JSON_PAGE, { selector: "$..name", lacks: "A" }, false],
    [JSON_PAGE, { selector: "slots", lacks: "[]" }, false],
    ["<p>SOLD&nbsp;<b>out</b></p>", { lacks: "sold out" }, false],
    ['<p>Lamp</p><input type=submit value="Sold out">', { lacks: "sold out" }, false],
    ["<p>Lamp</p><p hidden>Sold out</p><div class=related>Sold out</div>", { lacks: "sold out" }, true],
    ["<p>Unavailable</p>", { contains: "available" }, false],
    ["<p>現在売り切れです</p>", { contains: "売り切れ" }, true],
    [
      `${ld(product(offer(5, { availability: "https://schema.org/OutOfStock" })))}Ausverkauft`,
      { stock: "in" },
      false,
    ],
  ])("on %s, %j is %s", (body, config, holds) => {
    expect(sight(body, config).holds).toBe(holds);
  });

  test.each([
    ["<p class=p>$60 or $40</p>", { selector: ".p", below: 50 }, "several numbers"],
    ["<p class=p>1,048</p>", { selector: ".p", below: 50 }, "may be 1.048 or 1,048"],
    ["<p class=p>Ask us</p>", { selector: ".p", below: 50 }, "no number"],
    ["<p>45 € or 55 €</p>", { below: 50 }, "cannot tell"],
    ["<h1>Lamps</h1><p class=price>45 €</p><p class=price>55 €</p>", { below: 50 }, "45 € / 55 €"],
    ["<h1>Lamp</h1><p>Postage 3 €</p>", { below: 50 }, "no price"],
    ["<h1>Lamp</h1><h2>Others</h2><p class=price>9 €</p><p>8 €</p>", { below: 50 }, "cannot tell"],
    ['{"rates":{"GBP":0.8,"USD":1.1}}', { above: 1 }, "json path rates.GBP"],
    ["<p>Hello</p>", { selector: ".p", lacks: "x" }, "no text at"],
    ["<div id=app></div>", { lacks: "x" }, "empty"],
    ["<p>Hello</p>", { selector: "p[", lacks: "x" }, "not a CSS selector"],
    [JSON_PAGE, { selector: "$.items[?(@.a)]" }, "not a JSON path"],
  ])("on %s, %j cannot be judged", (body, config, why) => {
    expect(() => sight(body, config)).toThrow(why);
  });
});

test("the main text leaves out what surrounds it, and what changes by itself", () => {
  const page = `<header>Shop</header><nav>Basket 2</nav><div class="sidebar-layout"><main><header><h1>News</h1></header>
    <p>Open <time datetime="2027-03-01">3 days ago</time></p><div class="ad-slot">Buy</div></main>
    <div class="sidebar">Popular</div></div><script>now = 1</script>`;

  expect(sight(page, {}).text).toBe("News\nOpen 2027-03-01");
});

test("a change is cut down to where it differs", async () => {
  const long = (word) => `${"lorem ipsum ".repeat(40)}${word}${" dolor sit".repeat(40)}`;
  const many = (word) => Array.from({ length: 5000 }, (_, index) => `${word} ${index}`).join("\n");

  expect(await describeChange("a\nb\nc", "a\nB\nc\nd")).toEqual(["− b", "+ B", "+ d"]);
  expect(await describeChange(long("Monday"), long("Friday"))).toEqual([
    expect.stringMatching(/^− ….{20,45}Monday.{20,45}…$/),
    expect.stringMatching(/^\+ ….{20,45}Friday.{20,45}…$/),
  ]);
  expect((await describeChange(many("old"), many("new"))).slice(6)).toEqual([
    "− old 3",
    "+ new 3",
    "…and 9,992 more lines",
  ]);
});
