import { digest } from "./digest/index.ts";
import { resurface } from "./resurface/index.ts";

export const BUILT_IN_JOB_TYPES = [digest, resurface];
