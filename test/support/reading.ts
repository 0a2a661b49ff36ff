import { startAssistant } from "./assistant.ts";

export const EMBEDDING = { OPENAI_EMBEDDING_MODEL: "text-embedding-3-small" };

/** A world whose embedding model knows about money, gardens and music. */
export async function startEmbedding() {
  const assistant = await startAssistant({ env: EMBEDDING });
  assistant.model.topics = [/pricing|charge|fees|値段|料金/i, /garden|compost|tulip/i, /music|banjo|chord/i];

  return assistant;
}

/** Publishes an article on a site of its own, and sends its link. Returns the link. */
export async function saveArticle(world, title, text, person = world.ana) {
  const url = `https://site${Buffer.from(title).toString("hex").slice(0, 40)}.example/post`;

  world.web.article(url, { title, text });
  await person.say(url);

  return url;
}

/** The titles in a numbered list, without what follows them. */
export const listed = ({ text }) => [...text.matchAll(/^\d+\. (.*?)(?: · .*)?$/gm)].map(([, title]) => title);

export async function found(person, query) {
  await person.say(`/search ${query}`);

  return listed(person.last);
}

export async function queued(person) {
  await person.say("/queue");

  return listed(person.last);
}
