export { onThatDay } from "../../language/index.ts";
