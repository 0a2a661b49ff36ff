import type { Stages } from "../src/admin/workers/stages.ts";
import type { Courier } from "../src/engine/outbox/courier.ts";
import type { Messenger } from "../src/engine/outbox/messenger.ts";
import type { WebSearch } from "../src/io/net/search.ts";
import type { HttpClient } from "../src/io/net/web.ts";

export interface ProcessorParts extends Stages {
  courier: Courier;
  messenger: Messenger;
  http: HttpClient;
  search: WebSearch | undefined;
  runTimeoutMs: number;
  stopping: AbortSignal;
}
