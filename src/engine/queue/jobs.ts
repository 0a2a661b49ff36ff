/** A job only says where to look. What there is to do stands in SQLite, so a spare job is harmless. */
export type Job =
  | { kind: "deliver"; workspaceIds: number[]; rank: number }
  | { kind: "run"; workspaceId: number; runId: number }
  | { kind: "rule"; workspaceId: number; runId: number }
  | { kind: "turn"; workspaceId: number }
  | { kind: "content"; workspaceId: number; captureId: number; source: string; rank: number }
  | { kind: "transcribe"; workspaceId: number; captureId: number; rank: number }
  | { kind: "episode"; workspaceId: number; episodeId: number }
  | { kind: "embed"; workspaceId: number };

/** Each kind has its own queue, so slow work never stands before a reminder. */
export const CONCURRENCY: Record<Job["kind"], number> = {
  deliver: 4,
  run: 16,
  rule: 16,
  turn: 32,
  content: 6,
  transcribe: 2,
  episode: 3,
  embed: 2,
};

export type Processors = {
  [Kind in Job["kind"]]: (job: Extract<Job, { kind: Kind }>) => Promise<void> | void;
};

/** Stops a job that crashes the process from being retried for ever. Unrelated kills count too, so it is high. */
export const MOST_INTERRUPTIONS = 10;
