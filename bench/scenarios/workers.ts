import { setTimeout as delay } from "node:timers/promises";
import { until } from "../../test/faults/until.ts";
import { startCluster } from "../../test/process/cluster.ts";
import { against } from "../figures.ts";

export interface WorkerRates {
  /** Pages read and committed in a second. */
  oneWorker: number;
  twoWorkers: number;
}

/** Saves links to a site that takes `latencyMs` over each page, first with one worker and then with two. */
async function measureWorkers({ pages = 96, latencyMs = 1000 } = {}): Promise<WorkerRates> {
  const cluster = await startCluster();
  let saved = 0;

  async function rate(count: number): Promise<number> {
    // The site holds its first answers until every link is saved, so that saving them is not timed.
    let open = (): void => {};
    const opened = new Promise<void>((resolve) => {
      open = resolve;
    });
    cluster.site.wait = () => opened.then(() => delay(latencyMs));

    for (let left = count; left > 0; left--) cluster.ana.say(cluster.link(`page-${saved++}`));
    await until("the links to be saved", () => cluster.sql("select id from captures").length === saved);

    const startedAt = performance.now();
    open();
    await until("the pages to be read", () => cluster.pagesRead() === saved);

    return count / ((performance.now() - startedAt) / 1000);
  }

  async function withOneMore(): Promise<number> {
    await cluster.startWorker();
    // Starts its parser threads.
    await rate(16);

    return rate(pages);
  }

  try {
    await cluster.startBot();

    return { oneWorker: await withOneMore(), twoWorkers: await withOneMore() };
  } finally {
    await cluster.close();
  }
}

export async function* workers() {
  const { oneWorker, twoWorkers } = await measureWorkers();

  yield against(
    {
      measure: "Pages read by two workers, against one (each page takes a second)",
      value: twoWorkers,
      unit: "/s",
      baseline: oneWorker,
    },
    { atLeast: 1.8 },
  );
}
