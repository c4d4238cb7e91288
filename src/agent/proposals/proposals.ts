import { z } from 'zod';
import { type BookRow, getBook } from '../../books/book-row.ts';
import { addCorrections } from '../../books/corrections.ts';
import type { Actor } from '../../identity/actor.ts';
import { newRow } from '../../platform/database/new-row.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError, notFound } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Correction } from '../../underwriting/corrections.ts';
import type { ChatRow, ProposalRow } from '../tables.ts';
import { type Review, reviewCorrections, reviewSchema } from './review.ts';

export const proposalSchema = reviewSchema.extend({
  id: z.string(),
  reason: z.string(),
  status: z.enum(['pending', 'accepted', 'rejected']),
  decided_by: z.string().nullable(),
  problem: z.string().nullable().describe('Why it no longer fits the Book'),
});
type Proposal = z.infer<typeof proposalSchema>;

/** Fails unless the corrections fit the Book. The Book itself is not changed. */
export async function addProposal(
  platform: Platform,
  chat: ChatRow,
  { reason, corrections }: { reason: string; corrections: Correction[] },
): Promise<Review & { id: string }> {
  const review = await reviewCorrections(platform, await bookOf(platform.db, chat), corrections);
  const row = { ...newRow('proposal', chat.organisation_id), chat_id: chat.id, reason, status: 'pending' as const };
  const stored = { corrections: JSON.stringify(corrections), review: JSON.stringify(review) };
  await platform.db
    .insertInto('chat_proposals')
    .values({ ...row, ...stored })
    .execute();
  return { id: row.id, ...review };
}

/** While it is pending, its effect is measured against the Book as it stands now. */
export async function viewProposal(platform: Platform, chat: ChatRow, id: string): Promise<Proposal> {
  const { reason, status, decided_by, review, corrections } = await getProposal(platform.db, chat, id);
  const proposal: Proposal = { id, reason, status, decided_by, problem: null, ...JSON.parse(review) };
  if (status !== 'pending') return proposal;
  const book = await bookOf(platform.db, chat);
  try {
    return { ...proposal, ...(await reviewCorrections(platform, book, JSON.parse(corrections))) };
  } catch (error) {
    if (error instanceof AppError) return { ...proposal, effects: [], problem: error.message };
    throw error;
  }
}

export async function acceptProposal(platform: Platform, actor: Actor, chat: ChatRow, id: string): Promise<void> {
  const proposal = await getProposal(platform.db, chat, id);
  if (proposal.status !== 'pending') throw alreadyDecided();
  const corrections = JSON.parse(proposal.corrections);
  const book = await bookOf(platform.db, chat);
  const review = JSON.stringify(await reviewCorrections(platform, book, corrections));
  await addCorrections(platform, actor, book, corrections, (trx) =>
    decide(trx, id, { status: 'accepted', decided_by: actor.name, review }),
  );
}

export async function rejectProposal({ db }: Platform, actor: Actor, chat: ChatRow, id: string): Promise<void> {
  await getProposal(db, chat, id);
  await decide(db, id, { status: 'rejected', decided_by: actor.name });
}

export function decidedProposals(db: Db, chat: ChatRow): Promise<Pick<ProposalRow, 'id' | 'status'>[]> {
  const own = db.selectFrom('chat_proposals').select(['id', 'status']).where('chat_id', '=', chat.id);
  return own.where('status', '!=', 'pending').orderBy('created_at').execute();
}

async function decide(db: Db, id: string, columns: Partial<ProposalRow>): Promise<void> {
  const pending = db.updateTable('chat_proposals').where('id', '=', id).where('status', '=', 'pending');
  await pending.set(columns).returning('id').executeTakeFirstOrThrow(alreadyDecided);
}

function alreadyDecided(): AppError {
  return new AppError('conflict', 'This proposal has been decided already.');
}

function getProposal(db: Db, chat: ChatRow, id: string): Promise<ProposalRow> {
  const own = db.selectFrom('chat_proposals').selectAll().where('chat_id', '=', chat.id);
  return own.where('id', '=', id).executeTakeFirstOrThrow(() => notFound('proposal'));
}

function bookOf(db: Db, chat: ChatRow): Promise<BookRow> {
  return getBook(db, chat.organisation_id, chat.book_id ?? '');
}
