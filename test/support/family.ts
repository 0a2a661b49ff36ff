import { ANA, BO, startWorld } from "./world.ts";

export const CY = { id: 103, first_name: "Cy", username: "cy_k" };

/** Three invited people whom the bot has seen in a group, under Telegram's default privacy mode. */
export async function startFamily({ type = "supergroup", env, ...options } = {}) {
  const world = await startWorld({ ...options, env: { ALLOWED_USER_IDS: "101,102,103", ...env } });
  const member = (user) => world.chat({ user, id: -500, type });
  const [ana, bo, cy] = [ANA, BO, CY].map(member);

  world.telegram.setPrivacy(true);
  await ana.say("/start");
  await bo.join();
  await cy.join();

  return { world, member, ana, bo, cy };
}

/** A sentence reaches the bot only as a reply. */
export const tell = (person, text, options) => person.say(text, { replyTo: person.last, ...options });

export const mentioned = ({ entities = [] }) => entities.flatMap(({ user }) => user?.id ?? []);
