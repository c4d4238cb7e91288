import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Db } from '../platform/database/tables.ts';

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

export function observeRequest(route: string, status: number, ms: number): void {
  requestSeconds.observe({ route, status }, ms / 1000);
}

export async function prometheusText(db: Db): Promise<string> {
  const counts = await db
    .selectFrom('jobs')
    .select((row) => ['kind', 'status', row.fn.countAll<number>().as('count')])
    .groupBy(['kind', 'status'])
    .execute();
  jobs.reset();
  for (const { count, ...labels } of counts) jobs.set(labels, count);
  return registry.metrics();
}
