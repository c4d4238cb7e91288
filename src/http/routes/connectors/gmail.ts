import { z } from 'zod';
import { enabledConnectors, setConnector, turnOffInEveryChat } from '../../../agent/chats/connectors.ts';
import { viewBook } from '../../../books/books.ts';
import { bookViewSchema } from '../../../books/schemas.ts';
import { createBookOfFiles } from '../../../connectors/book-of-files.ts';
import { disconnect, grantOf } from '../../../connectors/gmail/accounts.ts';
import {
  beginConsent,
  consentReplySchema,
  consentRequestSchema,
  finishConsent,
  gmailStatus,
  gmailStatusSchema,
  redirectUri,
} from '../../../connectors/gmail/consent.ts';
import { findOAuthClient, oauthClientSchema, setOAuthClient } from '../../../connectors/gmail/google.ts';
import { Mailbox } from '../../../connectors/gmail/mailbox.ts';
import { downloadAttachments, mailIdSchema, messageSchema, readMessage } from '../../../connectors/gmail/messages.ts';
import { searchMail, searchResultSchema } from '../../../connectors/gmail/search.ts';
import { nameSchema } from '../../../platform/text.ts';
import { chooseOrganisation } from '../../authenticate.ts';
import { chatOf } from '../../chat-of.ts';
import { validate } from '../../read-input.ts';
import { route } from '../../route.ts';

/** A mailbox is its owner's alone: no API key connects one, browses one, or turns one on. */
const inPerson = { access: 'underwriter', scope: 'session' } as const;
const asAdmin = { path: '/api/settings/gmail', access: 'admin', scope: 'organisation' } as const;

export const gmailRoutes = [
  route({
    ...asAdmin,
    name: 'settings.get_gmail',
    method: 'GET',
    summary: 'The Google OAuth client that people connect through',
    reply: z.object({ client_id: z.string().nullable(), redirect_uri: z.string() }),
    handle: async ({ platform, actor, origin }) => ({
      client_id: (await findOAuthClient(platform, actor.organisationId))?.client_id ?? null,
      redirect_uri: redirectUri(origin),
    }),
  }),
  route({
    ...asAdmin,
    name: 'settings.set_gmail',
    method: 'PUT',
    summary: 'Set the Google OAuth client',
    body: oauthClientSchema,
    handle: ({ platform, actor, body }) => setOAuthClient(platform, actor.organisationId, body),
  }),
  route({
    ...asAdmin,
    name: 'settings.clear_gmail',
    method: 'DELETE',
    summary: 'Forget the Google OAuth client',
    handle: ({ platform, actor }) => setOAuthClient(platform, actor.organisationId, null),
  }),
  route({
    name: 'gmail.status',
    method: 'GET',
    path: '/api/gmail',
    summary: 'Your own Gmail connection',
    access: 'viewer',
    scope: 'session',
    reply: gmailStatusSchema,
    handle: ({ platform, actor }) => gmailStatus(platform, actor),
  }),
  route({
    ...inPerson,
    name: 'gmail.begin_connecting',
    method: 'POST',
    path: '/api/gmail/connect',
    summary: 'The address of Google’s consent screen',
    body: consentRequestSchema,
    reply: z.object({ url: z.string() }),
    async handle({ platform, actor, origin, body, http }) {
      // Google's way back names no organisation.
      chooseOrganisation(http, actor.organisationId);
      return { url: await beginConsent(platform, actor, origin, body.return_to) };
    },
  }),
  route({
    ...inPerson,
    name: 'gmail.finish_connecting',
    method: 'GET',
    path: '/api/gmail/callback',
    summary: 'Where Google sends the browser back',
    query: consentReplySchema,
    produces: 'redirect',
    audit: true,
    async handle({ platform, actor, query, http, audit }) {
      const { page, problem } = await finishConsent(platform, actor, query);
      audit(
        problem ? { action: 'gmail.connection_refused', detail: { problem } } : { action: 'gmail.finish_connecting' },
      );
      return http.redirect(page);
    },
  }),
  route({
    name: 'gmail.disconnect',
    method: 'DELETE',
    path: '/api/gmail',
    summary: 'Delete your tokens, revoke the grant, and turn Gmail off in your chats',
    access: 'viewer',
    scope: 'session',
    reply: z.object({ revoked: z.boolean().describe('False when Google could not be told') }),
    async handle({ platform, actor }) {
      await turnOffInEveryChat(platform.db, actor, 'gmail');
      return disconnect(platform, actor);
    },
  }),
  route({
    ...inPerson,
    name: 'gmail.set_in_chat',
    method: 'PUT',
    path: '/api/chats/{id}/connectors/gmail',
    summary: 'Turn your mailbox on or off for the messages that you send in this chat',
    body: z.object({ enabled: z.boolean() }),
    reply: z.object({ connectors: z.array(z.string()) }),
    async handle(call) {
      const { platform, actor, body } = call;
      const chat = await chatOf(call);
      if (body.enabled) await grantOf(platform, actor);
      await setConnector(platform.db, chat, actor.id, 'gmail', body.enabled);
      return { connectors: await enabledConnectors(platform.db, chat, actor.id) };
    },
  }),
  route({
    ...inPerson,
    name: 'gmail.search',
    method: 'GET',
    path: '/api/gmail/messages',
    summary: 'Search your mail',
    query: z.object({ query: z.string().max(1500).default('').describe('In Gmail’s syntax') }),
    reply: searchResultSchema,
    handle: async ({ platform, actor, query, http }) =>
      searchMail(await Mailbox.open(platform, actor, http.req.raw.signal), query.query),
  }),
  route({
    ...inPerson,
    name: 'gmail.get_message',
    method: 'GET',
    path: '/api/gmail/messages/{message}',
    summary: 'One of your messages, with a list of its attachments',
    reply: messageSchema,
    handle: async ({ platform, actor, params }) =>
      readMessage(await Mailbox.open(platform, actor), validate(mailIdSchema, params.message)),
  }),
  route({
    ...inPerson,
    name: 'gmail.create_book',
    method: 'POST',
    path: '/api/gmail/messages/{message}/book',
    summary: 'Make a Book of a message’s attachments',
    body: z.object({
      name: nameSchema,
      attachments: z.array(z.string()).min(1, 'Choose at least one').optional().describe('Their ids. All by default'),
    }),
    reply: bookViewSchema,
    async handle({ platform, actor, params, body }) {
      const mailbox = await Mailbox.open(platform, actor);
      const files = await downloadAttachments(mailbox, validate(mailIdSchema, params.message), body.attachments);
      return viewBook(platform, await createBookOfFiles(platform, actor.organisationId, body.name, files));
    },
  }),
] as const;
