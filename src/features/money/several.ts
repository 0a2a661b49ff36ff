export { readCharges } from "../../language/index.ts";
