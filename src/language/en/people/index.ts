export { readAddressees } from "./addressees.ts";
export { readAssignees } from "./assignees.ts";
export * from "./sentences.ts";
