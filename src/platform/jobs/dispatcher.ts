/** Carries the ids of due jobs to workers. It may lose or repeat one: the jobs table decides who runs what. */
export interface Dispatcher {
  offer(jobs: { id: string; kind: string; attempts: number; preferred_worker: string | null }[]): Promise<void>;
  consume(kind: string, concurrency: number, workerId: string, take: (id: string) => Promise<void>): void;
  close(): Promise<void>;
}
