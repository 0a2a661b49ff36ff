export { merchantKeyOf } from "../../language/en/phrases/merchants.ts";
