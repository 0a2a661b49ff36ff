// The requests that the prompt and tools are tuned on. Model-labelled, in the words of labels.ts.

import { BY_NAME } from "./tuning/by-name.ts";
import { CHANGING } from "./tuning/changing.ts";
import { EVERYDAY } from "./tuning/everyday.ts";
import { LOOSE } from "./tuning/loose.ts";
import { MAKING } from "./tuning/making.ts";
import { withRightCalls } from "./tuning/right-calls.ts";
import { FAMILY, VARIED } from "./tuning/varied.ts";

export const CASES = [
  ...[...MAKING, ...CHANGING, ...BY_NAME, ...LOOSE].map(withRightCalls),
  ...EVERYDAY,
  ...VARIED,
  ...FAMILY,
];
