import type { DueJob } from './job-table.ts';

/** Carries the ids of due jobs to workers. It may lose or repeat one: the jobs table decides who runs what. */
export interface Dispatcher {
  offer(jobs: DueJob[]): Promise<void>;
  consume(kind: string, concurrency: number, workerId: string, take: (id: string) => Promise<void>): void;
  countWorkers(): Promise<number>;
  close(): Promise<void>;
}
