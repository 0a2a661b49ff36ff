export { nightEnds, workingHoursIn } from "../../language/index.ts";
