/** A `wrapQueue` whose `mode` can be switched: "works", "refuses" or "drops". */
export function faultyQueue() {
  const away = () => Promise.reject(new Error("The queue is away."));

  const queue = {
    mode: "works",

    wrap: (backend) => ({
      ...backend,
      ping: () => (queue.mode === "refuses" ? away() : backend.ping()),

      producer(name) {
        const real = backend.producer(name);

        return {
          on: (event, listener) => real.on(event, listener),
          close: (force) => real.close(force),
          add(...job) {
            if (queue.mode === "works") return real.add(...job);

            return queue.mode === "refuses" ? away() : Promise.resolve();
          },
        };
      },
    }),
  };

  return queue;
}
