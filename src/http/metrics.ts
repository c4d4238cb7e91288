import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Platform } from '../platform/platform.ts';

const registry = new Registry();
const registers = [registry];
collectDefaultMetrics({ register: registry });

const requestSeconds = new Histogram({
  name: 'underwright_http_request_seconds',
  help: 'Time until a reply’s headers',
  labelNames: ['route', 'status'],
  registers,
});

const jobs = new Gauge({
  name: 'underwright_jobs',
  help: 'Background jobs of the whole installation',
  labelNames: ['kind', 'status'],
  registers,
});

const workers = new Gauge({ name: 'underwright_workers', help: 'With none, documents and chats wait', registers });
const diskFull = new Gauge({
  name: 'underwright_disk_full',
  help: '1 while the data folder’s disk is full',
  registers,
});

export function observeRequest(route: string, status: number, ms: number): void {
  requestSeconds.observe({ route, status }, ms / 1000);
}

export async function prometheusText({ db, jobs: queue, disk }: Platform): Promise<string> {
  // No worker gets a job while Redis is out of reach.
  workers.set(await queue.countWorkers().catch(() => 0));
  diskFull.set(Number(disk.isFull()));
  const counts = await db
    .selectFrom('jobs')
    .select((row) => ['kind', 'status', row.fn.countAll<number>().as('count')])
    .groupBy(['kind', 'status'])
    .execute();
  jobs.reset();
  for (const { count, ...labels } of counts) jobs.set(labels, count);
  return registry.metrics();
}
