import { z } from 'zod';
import {
  addComment,
  commentSchema,
  commentTextSchema,
  deleteComment,
  editComment,
  getComment,
  listComments,
} from '../../deals/comments/comments.ts';
import {
  addStips,
  deleteStip,
  getStip,
  listStips,
  newStipSchema,
  setStipStatus,
  stipListSchema,
  stipStatusSchema,
} from '../../deals/stips/stips.ts';
import { bookOf } from '../book-of.ts';
import { route } from '../route.ts';

const commentBody = z.object({ text: commentTextSchema });

export const followUpRoutes = [
  route({
    name: 'comments.list',
    method: 'GET',
    path: '/api/books/{id}/comments',
    summary: 'A Book’s comments, oldest first. Its notes are their text',
    access: 'viewer',
    scope: 'books',
    reply: z.object({ comments: z.array(commentSchema) }),
    handle: async (call) => ({ comments: await listComments(call.platform.db, await bookOf(call)) }),
  }),
  route({
    name: 'comments.add',
    method: 'POST',
    path: '/api/books/{id}/comments',
    summary: 'Comment on a Book',
    access: 'underwriter',
    scope: 'books',
    body: commentBody,
    reply: commentSchema,
    handle: async (call) => addComment(call.platform, call.actor, await bookOf(call), call.body.text),
  }),
  route({
    name: 'comments.edit',
    method: 'PATCH',
    path: '/api/books/{id}/comments/{comment}',
    summary: 'Edit your own comment',
    access: 'underwriter',
    scope: 'books',
    body: commentBody,
    current: async (call) => getComment(call.platform.db, await bookOf(call), call.params.comment),
    handle: async (call) =>
      editComment(call.platform, call.actor, await bookOf(call), call.params.comment, call.body.text),
  }),
  route({
    name: 'comments.delete',
    method: 'DELETE',
    path: '/api/books/{id}/comments/{comment}',
    summary: 'Delete your own comment. An admin can delete any',
    access: 'underwriter',
    scope: 'books',
    current: async (call) => getComment(call.platform.db, await bookOf(call), call.params.comment),
    handle: async (call) => deleteComment(call.platform, call.actor, await bookOf(call), call.params.comment),
  }),
  route({
    name: 'stips.list',
    method: 'GET',
    path: '/api/books/{id}/stips',
    summary: 'What has been asked of the merchant, and what else to ask for',
    access: 'viewer',
    scope: 'books',
    reply: stipListSchema,
    handle: async (call) => listStips(call.platform, await bookOf(call)),
  }),
  route({
    name: 'stips.add',
    method: 'POST',
    path: '/api/books/{id}/stips',
    summary: 'Add stips: proposed ones, or your own. Those that the Book has already are skipped',
    access: 'underwriter',
    scope: 'books',
    body: z.object({ stips: z.array(newStipSchema).min(1).max(100) }),
    reply: z.object({ ids: z.array(z.string()) }),
    handle: async (call) => ({ ids: await addStips(call.platform, call.actor, await bookOf(call), call.body.stips) }),
  }),
  route({
    name: 'stips.set_status',
    method: 'PATCH',
    path: '/api/books/{id}/stips/{stip}',
    summary: 'Tick off, waive or reopen a stip',
    access: 'underwriter',
    scope: 'books',
    body: z.object({ status: stipStatusSchema.nullable().describe('Null lets it follow what the Book shows') }),
    current: async (call) => getStip(call.platform, await bookOf(call), call.params.stip),
    handle: async (call) =>
      setStipStatus(call.platform, call.actor, await bookOf(call), call.params.stip, call.body.status),
  }),
  route({
    name: 'stips.delete',
    method: 'DELETE',
    path: '/api/books/{id}/stips/{stip}',
    summary: 'Delete a stip',
    access: 'underwriter',
    scope: 'books',
    handle: async (call) => deleteStip(call.platform.db, await bookOf(call), call.params.stip),
  }),
] as const;
