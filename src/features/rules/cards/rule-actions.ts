export * from "../actions.ts";
