import { Queue, Worker } from 'bullmq';
import type { Log } from '../log.ts';
import { connectRedis, type Redis } from '../redis.ts';
import { SECOND } from '../time.ts';
import type { Dispatcher } from './dispatcher.ts';

const PRESENCE_MS = 5 * SECOND;

const workersKey = (prefix: string): string => `${prefix}:workers`;

/** The ids of the workers that have announced themselves lately. */
export async function liveWorkers(redis: Redis, prefix: string): Promise<string[]> {
  await redis.zremrangebyscore(workersKey(prefix), 0, Date.now() - PRESENCE_MS);
  return redis.zrange(workersKey(prefix), 0, '-1');
}

/** A queue for each kind of job, and one more for each kind and worker, used while that worker is alive. */
export function createBullDispatcher(redis: Redis, url: string, prefix: string, log: Log): Dispatcher {
  const queues = new Map<string, Queue>();
  const workers: Worker[] = [];
  const onError = (error: Error): void => log.debug({ error }, 'a queue lost Redis');
  let consumer: { connection: Redis; workerId: string; timer: NodeJS.Timeout } | undefined;

  function queueNamed(name: string): Queue {
    const queue = queues.get(name) ?? new Queue(name, { connection: redis, prefix }).on('error', onError);
    queues.set(name, queue);
    return queue;
  }

  function join(workerId: string): NonNullable<typeof consumer> {
    const announce = (): void => void redis.zadd(workersKey(prefix), Date.now(), workerId).catch(onError);
    announce();
    const connection = connectRedis(url, log, { patient: true });
    return { connection, workerId, timer: setInterval(announce, PRESENCE_MS / 5) };
  }

  return {
    async offer(jobs) {
      const alive = jobs.some((job) => job.preferred_worker) ? await liveWorkers(redis, prefix) : [];
      const offers = jobs.map(async ({ id, kind, attempts, preferred_worker: worker }) => {
        const name = worker && alive.includes(worker) ? `${kind}@${worker}` : kind;
        // BullMQ ignores an id that it already holds. A dead worker may hold the last attempt's.
        const jobId = `${id}-${attempts}`;
        await queueNamed(name).add(id, null, { jobId, removeOnComplete: true, removeOnFail: true });
      });
      await Promise.all(offers);
    },
    consume(kind, concurrency, workerId, take) {
      consumer ??= join(workerId);
      for (const name of [kind, `${kind}@${workerId}`]) {
        const options = {
          connection: consumer.connection,
          prefix,
          concurrency,
          lockDuration: 15 * SECOND,
          stalledInterval: 5 * SECOND,
        };
        workers.push(new Worker(name, (job) => take(job.name), options).on('error', onError));
      }
    },
    countWorkers: async () => (await liveWorkers(redis, prefix)).length,
    async close() {
      clearInterval(consumer?.timer);
      if (consumer) await redis.zrem(workersKey(prefix), consumer.workerId).catch(onError);
      await Promise.all([
        ...workers.map((worker) => worker.close(true)),
        ...[...queues.values()].map((queue) => queue.close()),
      ]);
      consumer?.connection.disconnect();
    },
  };
}
