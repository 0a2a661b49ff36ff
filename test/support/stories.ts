import { says } from "../stand-ins/openai.ts";
import { openSchedule } from "./schedules.ts";
import { startWorld } from "./world.ts";

const slug = (title) => title.toLowerCase().replace(/\W+/g, "-");

/** A site with a feed. A post is a title, or the fields of a feed item, and has a page of its own. */
export function blogOn(world, host = "blog.test", title = "Blog") {
  const feedUrl = `https://${host}/feed.xml`;
  const items = [];

  function publish(...posts) {
    const added = posts
      .map((post) => (typeof post === "string" ? { title: post } : post))
      .map((post) => ({ url: `https://${host}/${slug(post.title)}`, ...post }));

    for (const post of added) if (post.url) world.web.article(post.url.split("?")[0], { title: post.title });
    items.unshift(...added);
    world.web.feed(feedUrl, { title, items });
  }

  publish("Old post");

  return { feedUrl, items, publish, polls: () => requestsTo(world, feedUrl) };
}

/** Ana follows one blog. It is 12:00, so the next poll is at 16:00. */
export async function startSubscribed(options) {
  const world = await startWorld(options);
  const blog = blogOn(world);
  await world.ana.say(`/subscribe ${blog.feedUrl}`);

  return { world, ana: world.ana, web: world.web, model: world.model, blog };
}

/** Hacker News items with these titles, each with a page. */
export function newsOn(world, titles, feed = "top") {
  const items = titles.map((title, index) => ({
    id: index + 1,
    title,
    url: `https://news.test/${slug(title)}`,
  }));

  for (const { url, title } of items) world.web.article(url, { title });
  world.web.hackerNews({ [feed]: items });
}

export const requestsTo = (world, url) => world.web.requests.filter((request) => request.url === url);

export const titlesOf = (world) => world.sql("select title from notes order by id").map(({ title }) => title);

/** The messages that bring stories. */
export const listsOf = (person) => person.messages.filter(({ text }) => /^📡 .* stor(y|ies)$/m.test(text));

/** The headlines in each of those messages. */
export const headlinesOf = (person) =>
  listsOf(person).map(({ text }) => [...text.matchAll(/^\d+\. (.*?)(?: · |$)/gm)].map(([, title]) => title));

export const filing = (summary, category = "nature", tags = []) =>
  says(JSON.stringify({ summary, category, tags }));

export async function openFeed(person, number = 1) {
  await person.say("/feeds");
  await person.press(String(number));
}

export async function openLastRun(person, number = 1) {
  await openSchedule(person, number);
  await person.press("History");
  await person.press("1");

  return person.last.text;
}
