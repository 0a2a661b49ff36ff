export { sieveSchema } from "../../../engine/plugins/sieve.ts";
