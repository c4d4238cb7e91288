import { z } from 'zod';
import type { Db } from './database/tables.ts';
import { newId } from './ids.ts';
import { type JobHandler, type JobKind, jobHandler } from './jobs/job.ts';
import type { Platform } from './platform.ts';
import { timestamp } from './time.ts';

export const DEAL_EVENTS = [
  'decision.requested',
  'decision.recorded',
  'offer.saved',
  'offer.sent',
  'offer.withdrawn',
  'outcome.recorded',
] as const;

const eventSchema = z.object({
  id: z.string(),
  type: z.enum([...DEAL_EVENTS, 'book.ready', 'book.failed', 'book.changed', 'book.deleted', 'letter.queued']),
  organisation_id: z.string(),
  /** The id of what it happened to. */
  subject: z.string(),
  /** Of what it concerns within the subject. */
  ids: z.object({ decision_id: z.string(), offer_id: z.string() }).partial().optional(),
  occurred_at: z.string(),
});
export type OutboxEvent = z.infer<typeof eventSchema>;

/** Hears every event, inside one transaction with the other subscribers. It should only write rows and add jobs. */
export type Subscriber = (trx: Db, event: OutboxEvent) => Promise<void>;

const deliverEvent: JobKind<OutboxEvent> = { name: 'outbox', payload: eventSchema };

/** How a lower folder reaches a higher one. Call it in the transaction that makes the change. */
export function publishEvent(
  { jobs }: Platform,
  trx: Db,
  event: Pick<OutboxEvent, 'type' | 'organisation_id' | 'subject' | 'ids'>,
): Promise<void> {
  const payload = { id: newId('evt'), occurred_at: timestamp(), ...event };
  return jobs.add(trx, deliverEvent, { organisationId: event.organisation_id, payload });
}

export function outboxHandler(platform: Platform, subscribers: Subscriber[]): JobHandler {
  return jobHandler({
    kind: deliverEvent,
    concurrency: 1,
    maxAttempts: Number.POSITIVE_INFINITY,
    run: (event, job) =>
      platform.transaction(async (trx) => {
        await job.assertHeld(trx);
        for (const subscriber of subscribers) await subscriber(trx, event);
        // Removing the job here, not after, makes delivery happen exactly once.
        await trx.deleteFrom('jobs').where('id', '=', job.id).execute();
      }),
  });
}
