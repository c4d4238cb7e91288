import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { newRow } from '../../platform/database/new-row.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError, notFound } from '../../platform/errors.ts';
import { literalAddress, mayConnect } from '../../platform/network/addresses.ts';
import { DEAL_EVENTS } from '../../platform/outbox.ts';
import type { Platform } from '../../platform/platform.ts';
import type { WebhookRow } from '../tables.ts';

const MOST_WEBHOOKS = 20;
export const SECRET_PREFIX = 'whsec_';
export const NEEDS_ALLOWANCE = 'If it is your own server, add the webhook with private addresses allowed.';

const BOOK_EVENTS = ['book.ready', 'book.failed', 'book.changed', 'book.deleted'] as const;
const eventTypeSchema = z.enum([...BOOK_EVENTS, ...DEAL_EVENTS]);

export const newWebhookSchema = z.object({
  url: z.string().trim().max(2000).describe('Where events are posted: an https:// address'),
  events: z
    .array(eventTypeSchema)
    .min(1, 'Choose at least one')
    .default([...BOOK_EVENTS]),
  allow_private: z.boolean().default(false).describe('Lets the address be on a private network, and use http://'),
});

export const webhookSchema = z.object({
  id: z.string(),
  url: z.string(),
  events: z.array(eventTypeSchema),
  allow_private: z.boolean(),
  created_at: z.string(),
});
export type Webhook = z.infer<typeof webhookSchema>;

export function viewWebhook(
  { secrets }: Platform,
  { id, url, events, allow_private, created_at }: WebhookRow,
): Webhook {
  return { id, url: secrets.decrypt(url), events: JSON.parse(events), allow_private: allow_private === 1, created_at };
}

/** What can be told from the text alone. A name is judged by its addresses at each delivery. */
export function checkDestination(address: string, allowPrivate: boolean): URL {
  const refuse = (message: string): AppError => new AppError('invalid_input', message);
  const url = URL.canParse(address) ? new URL(address) : null;
  if (!url || !/^https?:$/.test(url.protocol)) throw refuse('The address must begin with https://.');
  if (url.username || url.password) throw refuse('The address must not hold a user name or password.');
  const ip = /(?:^|\.)localhost\.?$/.test(url.hostname) ? '127.0.0.1' : literalAddress(url);
  if (ip && !mayConnect(ip, true)) throw refuse(`${url.host} is a reserved address, which no webhook may call.`);
  if (allowPrivate) return url;
  if (ip && !mayConnect(ip, false)) throw refuse(`${url.host} is not a public address. ${NEEDS_ALLOWANCE}`);
  if (url.protocol === 'http:') throw refuse('A public address must begin with https://.');
  return url;
}

export async function createWebhook(
  platform: Platform,
  organisationId: string,
  { url, events, allow_private }: z.infer<typeof newWebhookSchema>,
): Promise<Webhook & { secret: string }> {
  const { db, secrets } = platform;
  const { href } = checkDestination(url, allow_private);
  if ((await webhooksOf(db, organisationId)).length >= MOST_WEBHOOKS) {
    throw new AppError('conflict', `An organisation has at most ${MOST_WEBHOOKS} webhooks. Delete one first.`);
  }
  const secret = SECRET_PREFIX + randomBytes(32).toString('base64');
  const row = {
    ...newRow('hook', organisationId),
    url: secrets.encrypt(href),
    events: JSON.stringify([...new Set(events)]),
    allow_private: Number(allow_private),
    secret: secrets.encrypt(secret),
  };
  await db.insertInto('webhooks').values(row).execute();
  return { ...viewWebhook(platform, row), secret };
}

export function webhooksOf(db: Db, organisationId: string): Promise<WebhookRow[]> {
  return db
    .selectFrom('webhooks')
    .selectAll()
    .where('organisation_id', '=', organisationId)
    .orderBy('created_at')
    .execute();
}

export function getWebhook(db: Db, organisationId: string, id: string): Promise<WebhookRow> {
  const own = db.selectFrom('webhooks').selectAll().where('organisation_id', '=', organisationId);
  return own.where('id', '=', id).executeTakeFirstOrThrow(() => notFound('webhook'));
}

/** What it had not yet been sent is dropped. */
export async function deleteWebhook(db: Db, { id }: WebhookRow): Promise<void> {
  await db.deleteFrom('webhooks').where('id', '=', id).execute();
}
