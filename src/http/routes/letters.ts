import { z } from 'zod';
import { downloadResponse } from '../../assets/serving.ts';
import type { BookRow } from '../../books/tables.ts';
import { letterAsEml, sendingMailbox } from '../../connectors/inbox/deliver-letters.ts';
import { fileNameOf } from '../../connectors/inbox/take-mail.ts';
import {
  deleteLetter,
  draftLetter,
  editLetter,
  getLetter,
  listLetters,
  viewLetter,
} from '../../deals/letters/letters.ts';
import {
  type Letter,
  type LetterRow,
  letterEditSchema,
  letterSchema,
  newLetterSchema,
} from '../../deals/letters/schemas.ts';
import { sendLetter } from '../../deals/letters/sending.ts';
import { letterSettings } from '../../deals/letters/templates.ts';
import { type BookCall, bookOf } from '../book-of.ts';
import { route } from '../route.ts';
import { settingRoutes } from '../setting-routes.ts';

type LetterCall = BookCall & { params: { letter: string } };

async function letterOf(call: LetterCall): Promise<{ book: BookRow; letter: LetterRow }> {
  const book = await bookOf(call);
  return { book, letter: await getLetter(call.platform.db, book, call.params.letter) };
}

async function currentLetter(call: LetterCall): Promise<Letter> {
  const { book, letter } = await letterOf(call);
  return viewLetter(call.platform, book, letter);
}

export const letterRoutes = [
  ...settingRoutes('letters', letterSettings, 'letters: the creditor, and the templates'),
  route({
    name: 'letters.list',
    method: 'GET',
    path: '/api/books/{id}/letters',
    summary: 'A Book’s letters, oldest first',
    access: 'viewer',
    scope: 'books',
    reply: z.object({ letters: z.array(letterSchema) }),
    handle: async (call) => ({ letters: await listLetters(call.platform, await bookOf(call)) }),
  }),
  route({
    name: 'letters.draft',
    method: 'POST',
    path: '/api/books/{id}/letters',
    summary: 'Draft a request for the open stips, an offer or a decline notice. Nothing is sent',
    access: 'underwriter',
    scope: 'books',
    body: newLetterSchema,
    reply: letterSchema,
    handle: async (call) => draftLetter(call.platform, call.actor, await bookOf(call), call.body),
  }),
  route({
    name: 'letters.edit',
    method: 'PATCH',
    path: '/api/books/{id}/letters/{letter}',
    summary: 'Edit a draft',
    access: 'underwriter',
    scope: 'books',
    body: letterEditSchema,
    reply: letterSchema,
    current: currentLetter,
    async handle(call) {
      const { book, letter } = await letterOf(call);
      return viewLetter(call.platform, book, await editLetter(call.platform.db, letter, call.body));
    },
  }),
  route({
    name: 'letters.delete',
    method: 'DELETE',
    path: '/api/books/{id}/letters/{letter}',
    summary: 'Delete a draft',
    access: 'underwriter',
    scope: 'books',
    current: currentLetter,
    handle: async (call) => deleteLetter(call.platform.db, (await letterOf(call)).letter),
  }),
  route({
    name: 'letters.mark_sent',
    method: 'POST',
    path: '/api/books/{id}/letters/{letter}/mark-sent',
    summary: 'Record that you sent a letter some other way',
    access: 'underwriter',
    scope: 'books',
    reply: letterSchema,
    current: currentLetter,
    async handle(call) {
      const { book, letter } = await letterOf(call);
      await sendLetter(call.platform, call.actor, book, letter, null);
      return currentLetter(call);
    },
  }),
  route({
    name: 'letters.send',
    method: 'POST',
    path: '/api/books/{id}/letters/{letter}/send',
    summary: 'Send a letter from the organisation’s mailbox. Its status is sending until the mail server has it',
    access: 'underwriter',
    scope: 'books',
    reply: letterSchema,
    current: currentLetter,
    async handle(call) {
      const { book, letter } = await letterOf(call);
      const { address } = await sendingMailbox(call.platform, book.organisation_id);
      await sendLetter(call.platform, call.actor, book, letter, address);
      return currentLetter(call);
    },
  }),
  route({
    name: 'letters.download',
    method: 'GET',
    path: '/api/books/{id}/letters/{letter}/letter.eml',
    summary: 'A letter as a message for your own mail program, with its attachments',
    access: 'viewer',
    scope: 'books',
    produces: 'message/rfc822',
    audit: true,
    async handle(call) {
      const { letter } = await letterOf(call);
      return downloadResponse(fileNameOf(letter), await letterAsEml(call.platform, letter));
    },
  }),
] as const;
