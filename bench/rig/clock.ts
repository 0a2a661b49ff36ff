/** Date.now() has whole milliseconds only, so the monotonic clock is pinned to the instant that it ticks. */
function wallOffset() {
  const end = performance.now() + 20;
  let offset = -Infinity;

  while (performance.now() < end) offset = Math.max(offset, Date.now() - performance.now());
  return offset;
}

const OFFSET = wallOffset();

/** The wall clock that due times are on, to a few microseconds. */
export const now = () => performance.now() + OFFSET;
