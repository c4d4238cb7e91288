import { z } from 'zod';
import { readAsset } from '../../../assets/assets.ts';
import { downloadResponse } from '../../../assets/serving.ts';
import { consentReplySchema } from '../../../connectors/gmail/consent.ts';
import { type Account, accountSchema, findMailbox } from '../../../connectors/inbox/account.ts';
import {
  beginMailboxConsent,
  finishMailboxConsent,
  mailboxRedirectUri,
} from '../../../connectors/inbox/google-consent.ts';
import { checkMailbox } from '../../../connectors/inbox/poll.ts';
import { intakeSettings } from '../../../connectors/inbox/rules.ts';
import { mailboxEditSchema, removeMailbox, saveMailbox } from '../../../connectors/inbox/set-up.ts';
import type { MailRow } from '../../../connectors/inbox/tables.ts';
import { fileNameOf } from '../../../connectors/inbox/take-mail.ts';
import {
  assetKeyOf,
  countWaiting,
  dismissWaiting,
  getWaiting,
  listWaiting,
  mailOfBook,
  mailSchema,
  takeWaiting,
  takingSchema,
  waitingPageSchema,
} from '../../../connectors/inbox/waiting.ts';
import { pageQuerySchema } from '../../../platform/database/paging.ts';
import { chooseOrganisation } from '../../authenticate.ts';
import { type BookCall, bookOf } from '../../book-of.ts';
import { route } from '../../route.ts';
import { settingRoutes } from '../../setting-routes.ts';

const asAdmin = { path: '/api/settings/mailbox', access: 'admin', scope: 'organisation' } as const;

async function accountOf({ platform, actor }: Omit<BookCall, 'params'>): Promise<{ account: Account | null }> {
  return { account: accountSchema.nullable().parse(await findMailbox(platform, actor.organisationId)) };
}

function waitingOf({ platform, actor, params }: BookCall): Promise<MailRow> {
  return getWaiting(platform.db, actor.organisationId, params.id);
}

export const inboxRoutes = [
  ...settingRoutes('intake', intakeSettings, 'mail intake: allowed senders, assignees and the receipt'),
  route({
    ...asAdmin,
    name: 'settings.get_mailbox',
    method: 'GET',
    summary: 'The mailbox that submissions come to and letters go from, without its secret',
    reply: z.object({ account: accountSchema.nullable(), redirect_uri: z.string().describe('For Google') }),
    handle: async (call) => ({ ...(await accountOf(call)), redirect_uri: mailboxRedirectUri(call.origin) }),
  }),
  route({
    ...asAdmin,
    name: 'settings.set_mailbox',
    method: 'PUT',
    summary: 'Sign in to a mailbox and, if that works, save it. Mail that it holds already is left alone',
    body: mailboxEditSchema,
    current: accountOf,
    async handle(call) {
      const before = (await accountOf(call)).account ?? {};
      await saveMailbox(call.platform, call.actor.organisationId, call.body);
      call.audit({ name: call.body.account.address, before, after: call.body.account });
    },
  }),
  route({
    ...asAdmin,
    name: 'settings.clear_mailbox',
    method: 'DELETE',
    summary: 'Stop using the mailbox, and forget its secret',
    async handle(call) {
      call.audit({ name: (await accountOf(call)).account?.address });
      await removeMailbox(call.platform, call.actor.organisationId);
    },
  }),
  route({
    name: 'mailbox.begin_connecting',
    method: 'POST',
    path: '/api/mailbox/connect',
    summary: 'The address of Google’s consent screen for the mailbox',
    access: 'admin',
    scope: 'session',
    reply: z.object({ url: z.string() }),
    async handle({ platform, actor, origin, http }) {
      // Google's way back names no organisation.
      chooseOrganisation(http, actor.organisationId);
      return { url: await beginMailboxConsent(platform, actor, origin) };
    },
  }),
  route({
    name: 'mailbox.finish_connecting',
    method: 'GET',
    path: '/api/mailbox/callback',
    summary: 'Where Google sends the browser back',
    access: 'admin',
    scope: 'session',
    query: consentReplySchema,
    produces: 'redirect',
    audit: true,
    async handle({ platform, actor, origin, query, http, audit }) {
      if (!(await finishMailboxConsent(platform, actor, origin, query))) audit({ action: 'mailbox.fail_to_connect' });
      return http.redirect('/settings/mail');
    },
  }),
  route({
    name: 'mailbox.status',
    method: 'GET',
    path: '/api/mailbox',
    summary: 'Whether mail comes in and goes out, and how many messages wait',
    access: 'viewer',
    scope: 'books',
    reply: z.object({
      receives: z.boolean(),
      sends: z.boolean(),
      needs_consent: z.boolean().describe('An admin has yet to sign in with Google'),
      checked_at: z.string().nullable(),
      error: z.string().nullable().describe('Why the latest check failed'),
      waiting: z.int(),
    }),
    async handle({ platform, actor }) {
      const mailbox = await findMailbox(platform, actor.organisationId);
      return {
        receives: Boolean(mailbox?.imap),
        sends: Boolean(mailbox?.smtp && mailbox.secret),
        needs_consent: mailbox?.secret === '',
        checked_at: mailbox?.row.checked_at ?? null,
        error: mailbox?.row.error ?? null,
        waiting: await countWaiting(platform.db, actor.organisationId),
      };
    },
  }),
  route({
    name: 'mailbox.check',
    method: 'POST',
    path: '/api/mailbox/check',
    summary: 'Have the mailbox checked now',
    access: 'underwriter',
    scope: 'books',
    audit: false,
    handle: ({ platform, actor }) => checkMailbox(platform, platform.db, actor.organisationId),
  }),
  route({
    name: 'inbox.list',
    method: 'GET',
    path: '/api/inbox',
    summary: 'Messages that wait for a person, newest first',
    access: 'underwriter',
    scope: 'books',
    query: pageQuerySchema,
    reply: waitingPageSchema,
    audit: true,
    handle: ({ platform, actor, query }) => listWaiting(platform.db, actor.organisationId, query),
  }),
  route({
    name: 'inbox.download',
    method: 'GET',
    path: '/api/inbox/{id}/message.eml',
    summary: 'A waiting message, whole',
    access: 'underwriter',
    scope: 'books',
    produces: 'message/rfc822',
    audit: true,
    async handle(call) {
      const mail = await waitingOf(call);
      return downloadResponse(fileNameOf(mail), await readAsset(call.platform, assetKeyOf(mail)));
    },
  }),
  route({
    name: 'inbox.take',
    method: 'POST',
    path: '/api/inbox/{id}/take',
    summary: 'Make a Book of a waiting message, or add it to one',
    access: 'underwriter',
    scope: 'books',
    body: takingSchema,
    reply: z.object({ book_id: z.string() }),
    handle: async (call) => ({ book_id: (await takeWaiting(call.platform, await waitingOf(call), call.body)).id }),
  }),
  route({
    name: 'inbox.dismiss',
    method: 'DELETE',
    path: '/api/inbox/{id}',
    summary: 'Dismiss a waiting message. It stays in the mailbox',
    access: 'underwriter',
    scope: 'books',
    handle: async (call) => dismissWaiting(call.platform, await waitingOf(call)),
  }),
  route({
    name: 'books.list_mail',
    method: 'GET',
    path: '/api/books/{id}/mail',
    summary: 'The messages that the mailbox gave this Book, oldest first',
    access: 'viewer',
    scope: 'books',
    reply: z.object({ messages: z.array(mailSchema) }),
    handle: async (call) => ({ messages: await mailOfBook(call.platform.db, await bookOf(call)) }),
  }),
] as const;
