import { calls } from "../stand-ins/openai.ts";

export const STATUS = "https://rail.example/status";
export const TRAIN = `Each morning read ${STATUS}, and tell me only if my train line is affected.`;
export const REVIEW = "Every Friday at 5pm review my week: what got done and what slipped, by client.";

export const statusPage = (notice) =>
  `<html><head><title>Service updates</title></head><body><h1>Service updates</h1><ul><li>${notice}</li></ul></body></html>`;

export const tells = (message) => calls("give_verdict", { reason: "It is so.", verdict: "tell", message });
export const silent = (reason) => calls("give_verdict", { reason, verdict: "silent", message: "" });

export const toolsIn = ({ tools }) => tools.map((tool) => tool.function.name);
export const resultsIn = ({ messages }) =>
  messages.filter(({ role }) => role === "tool").map(({ content }) => JSON.parse(content));
