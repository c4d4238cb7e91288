import { z } from 'zod';
import type { WebhookRow } from '../../../connectors/tables.ts';
import { deliverySchema, latestDeliveries, redeliver, sendTestEvent } from '../../../connectors/webhooks/deliveries.ts';
import {
  createWebhook,
  deleteWebhook,
  getWebhook,
  newWebhookSchema,
  viewWebhook,
  webhookSchema,
  webhooksOf,
} from '../../../connectors/webhooks/webhooks.ts';
import type { BookCall } from '../../book-of.ts';
import { namesOf } from '../../names-of.ts';
import { route } from '../../route.ts';

const asAdmin = { access: 'admin', scope: 'organisation' } as const;

function webhookOf({ platform, actor, params }: BookCall): Promise<WebhookRow> {
  return getWebhook(platform.db, actor.organisationId, params.id);
}

export const webhookRoutes = [
  route({
    ...asAdmin,
    name: 'webhooks.list',
    method: 'GET',
    path: '/api/webhooks',
    summary: 'The organisation’s webhooks',
    reply: z.object({ webhooks: z.array(webhookSchema) }),
    handle: async ({ platform, actor }) => ({
      webhooks: (await webhooksOf(platform.db, actor.organisationId)).map((row) => viewWebhook(platform, row)),
    }),
  }),
  route({
    ...asAdmin,
    name: 'webhooks.create',
    method: 'POST',
    path: '/api/webhooks',
    summary: 'Add a webhook',
    body: newWebhookSchema,
    reply: webhookSchema.extend({ secret: z.string().describe('Checks its signatures. It is shown only now') }),
    handle({ platform, actor, body, audit }) {
      audit({ name: new URL(body.url).host, after: { events: body.events } });
      return createWebhook(platform, actor.organisationId, body);
    },
  }),
  route({
    ...asAdmin,
    name: 'webhooks.delete',
    method: 'DELETE',
    path: '/api/webhooks/{id}',
    summary: 'Delete a webhook, with what it has not yet been sent',
    async handle(call) {
      const webhook = await webhookOf(call);
      call.audit({ name: new URL(viewWebhook(call.platform, webhook).url).host });
      await deleteWebhook(call.platform.db, webhook);
    },
  }),
  route({
    ...asAdmin,
    name: 'webhooks.test',
    method: 'POST',
    path: '/api/webhooks/{id}/test',
    summary: 'Send it a webhook.test event',
    handle: async (call) => sendTestEvent(call.platform, await webhookOf(call)),
  }),
  route({
    ...asAdmin,
    name: 'webhooks.list_deliveries',
    method: 'GET',
    path: '/api/webhooks/{id}/deliveries',
    summary: 'Its latest 50 deliveries, newest first',
    reply: z.object({ deliveries: z.array(deliverySchema.extend({ book_name: z.string().nullable() })) }),
    async handle(call) {
      const deliveries = await latestDeliveries(call.platform.db, await webhookOf(call));
      const ids = deliveries.map(({ event }) => event.data.book_id ?? '');
      const names = await namesOf(call.platform.db, call.actor.organisationId, ids);
      return {
        deliveries: deliveries.map((each) => ({
          ...each,
          book_name: names.get(each.event.data.book_id ?? '') ?? null,
        })),
      };
    },
  }),
  route({
    ...asAdmin,
    name: 'webhooks.redeliver',
    method: 'POST',
    path: '/api/webhooks/{id}/deliveries/{delivery}/retry',
    summary: 'Send an event again now',
    handle: async (call) => redeliver(call.platform, await webhookOf(call), call.params.delivery),
  }),
] as const;
