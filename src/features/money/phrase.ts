export type { TypedCharge as Phrase } from "../../language/index.ts";
