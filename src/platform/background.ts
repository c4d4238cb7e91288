import type { JobHandler } from './jobs/job.ts';
import type { Subscriber } from './outbox.ts';

/** What a feature runs in a worker. */
export interface Background {
  jobs: JobHandler[];
  subscribers: Subscriber[];
}
