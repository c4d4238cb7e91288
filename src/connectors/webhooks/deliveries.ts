import { z } from 'zod';
import { isSample } from '../../books/sample-ids.ts';
import type { Background } from '../../platform/background.ts';
import { newRow } from '../../platform/database/new-row.ts';
import type { Db } from '../../platform/database/tables.ts';
import { notFound } from '../../platform/errors.ts';
import { newId } from '../../platform/ids.ts';
import { type JobKind, jobHandler } from '../../platform/jobs/job.ts';
import type { Subscriber } from '../../platform/outbox.ts';
import type { Platform } from '../../platform/platform.ts';
import { DAY, timestamp } from '../../platform/time.ts';
import type { DeliveryRow, WebhookRow } from '../tables.ts';
import { postEvent } from './post.ts';
import { getWebhook, viewWebhook, webhooksOf } from './webhooks.ts';

/** With the queue's backoff, about a day. */
const MOST_ATTEMPTS = 40;
const KEPT_MS = 7 * DAY;

/** It holds ids and no figures. The receiver asks the API, and so always reads the latest. */
const eventSchema = z.object({
  id: z.string(),
  type: z.string(),
  timestamp: z.string(),
  data: z.object({
    organisation_id: z.string(),
    book_id: z.string().optional(),
    decision_id: z.string().optional(),
    offer_id: z.string().optional(),
  }),
});
type WebhookEvent = z.infer<typeof eventSchema>;

export const deliverySchema = z.object({
  id: z.string(),
  event: eventSchema,
  status: z.enum(['pending', 'delivered', 'failed']),
  attempts: z.int(),
  error: z.string().nullable().describe('Of the latest attempt'),
});

const deliverJob: JobKind<{ id: string }> = { name: 'webhook', payload: z.object({ id: z.string() }) };

export function webhookBackground(platform: Platform): Background {
  const handler = jobHandler({
    kind: deliverJob,
    concurrency: 8,
    maxAttempts: MOST_ATTEMPTS,
    run: ({ id }, { signal }) => deliver(platform, id, signal),
    giveUp: ({ id }) => updateDelivery(platform.db, id, { status: 'failed' }),
  });
  const onEvent: Subscriber = async (trx, { id, type, occurred_at, organisation_id, subject, ids }) => {
    if (isSample(subject)) return;
    const event = { id, type, timestamp: occurred_at, data: { organisation_id, book_id: subject, ...ids } };
    for (const webhook of await webhooksOf(trx, organisation_id)) {
      if (JSON.parse(webhook.events).includes(type)) await queueEvent(platform, trx, webhook, event);
    }
  };
  return { jobs: [handler], subscribers: [onEvent] };
}

export function sendTestEvent(platform: Platform, webhook: WebhookRow): Promise<void> {
  const data = { organisation_id: webhook.organisation_id };
  const event = { id: newId('evt'), type: 'webhook.test', timestamp: timestamp(), data };
  return platform.transaction((trx) => queueEvent(platform, trx, webhook, event));
}

export function redeliver(platform: Platform, webhook: WebhookRow, id: string): Promise<void> {
  return platform.transaction(async (trx) => {
    const own = trx.updateTable('webhook_deliveries').where('webhook_id', '=', webhook.id).where('id', '=', id);
    await own
      .set({ status: 'pending' })
      .returning('id')
      .executeTakeFirstOrThrow(() => notFound('delivery'));
    await platform.jobs.add(trx, deliverJob, { organisationId: webhook.organisation_id, key: id, payload: { id } });
  });
}

export async function latestDeliveries(db: Db, webhook: WebhookRow): Promise<z.infer<typeof deliverySchema>[]> {
  const own = db.selectFrom('webhook_deliveries').select(['id', 'event', 'status', 'attempts', 'error']);
  const rows = await own.where('webhook_id', '=', webhook.id).orderBy('created_at', 'desc').limit(50).execute();
  return rows.map((row) => ({ ...row, event: JSON.parse(row.event) }));
}

async function queueEvent({ jobs }: Platform, trx: Db, webhook: WebhookRow, event: WebhookEvent): Promise<void> {
  const old = trx.deleteFrom('webhook_deliveries').where('webhook_id', '=', webhook.id);
  await old.where('created_at', '<', timestamp(-KEPT_MS)).where('status', '!=', 'pending').execute();
  const row = newRow('delivery', webhook.organisation_id);
  await trx
    .insertInto('webhook_deliveries')
    .values({ ...row, webhook_id: webhook.id, event: JSON.stringify(event), status: 'pending', attempts: 0 })
    .execute();
  await jobs.add(trx, deliverJob, { organisationId: row.organisation_id, key: row.id, payload: { id: row.id } });
}

async function deliver(platform: Platform, id: string, signal: AbortSignal): Promise<void> {
  const { db, secrets } = platform;
  const delivery = await db.selectFrom('webhook_deliveries').selectAll().where('id', '=', id).executeTakeFirst();
  if (delivery?.status !== 'pending') return;
  const webhook = await getWebhook(db, delivery.organisation_id, delivery.webhook_id);
  const destination = { ...viewWebhook(platform, webhook), secret: secrets.decrypt(webhook.secret) };
  const failure = await postEvent(destination, { id: JSON.parse(delivery.event).id, body: delivery.event }, signal);

  const attempts = delivery.attempts + 1;
  if (!failure) return updateDelivery(db, id, { attempts, status: 'delivered', error: null });
  await updateDelivery(db, id, { attempts, status: failure.final ? 'failed' : 'pending', error: failure.message });
  if (!failure.final) throw new Error(failure.message);
}

async function updateDelivery(db: Db, id: string, change: Partial<DeliveryRow>): Promise<void> {
  await db.updateTable('webhook_deliveries').set(change).where('id', '=', id).execute();
}
