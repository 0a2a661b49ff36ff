/**
 * The wall clock stands still until a test moves it. The monotonic one also flows by itself,
 * so pacing and time-outs end without help, and `skip` only hurries them.
 */
export function createTestClock(start) {
  let wall = start;
  let skipped = 0;
  const timers = new Set();
  const monotonic = () => performance.now() + skipped;

  function arm(timer) {
    clearTimeout(timer.timeout);
    timer.timeout = setTimeout(
      () => {
        // Node's timers can fire a fraction of a millisecond early.
        if (timer.dueAt > monotonic()) return arm(timer);

        timers.delete(timer);
        timer.callback();
      },
      Math.max(0, timer.dueAt - monotonic()),
    );
  }

  function skip(ms) {
    skipped += ms;
    for (const timer of timers) arm(timer);
  }

  return {
    now: () => wall,
    monotonic,
    skip,

    after(ms, callback) {
      const timer = { dueAt: monotonic() + ms, callback };
      timers.add(timer);
      arm(timer);

      return () => {
        timers.delete(timer);
        clearTimeout(timer.timeout);
      };
    },

    /** Steps the wall clock, either way. */
    set(at) {
      wall = at;
    },

    hasDueTimer: () => [...timers].some(({ dueAt }) => dueAt <= monotonic()),
  };
}
