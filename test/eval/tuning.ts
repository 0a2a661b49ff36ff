// The requests that the prompt and tools are tuned on. Model-labelled, in the words of labels.ts.

import { BY_NAME } from "./tuning/by-name.ts";
import { CASUAL_CHANGING } from "./tuning/casual-changing.ts";
import { CASUAL_MAKING } from "./tuning/casual-making.ts";
import { CHANGING } from "./tuning/changing.ts";
import { EVERYDAY } from "./tuning/everyday.ts";
import { LOOSE } from "./tuning/loose.ts";
import { MAKING } from "./tuning/making.ts";
import { withRightCalls } from "./tuning/right-calls.ts";
import { TANGLED } from "./tuning/tangled.ts";
import { FAMILY, VARIED } from "./tuning/varied.ts";

export const CASES = [
  ...[...MAKING, ...CHANGING, ...BY_NAME, ...LOOSE, ...CASUAL_MAKING, ...CASUAL_CHANGING].map(withRightCalls),
  ...EVERYDAY,
  ...VARIED,
  ...FAMILY,
  ...TANGLED,
];
