import { isDeepStrictEqual } from 'node:util';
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
import { applyDealChange, type DealChange, reviewDealChange } from './deal-changes.ts';
import { type Review, reviewCorrections, reviewSchema } from './review.ts';

export const proposalSchema = reviewSchema.extend({
  id: z.string(),
  kind: z.enum(['corrections', 'offer', 'stips', 'letter']),
  reason: z.string(),
  status: z.enum(['pending', 'accepted', 'rejected', 'undone', 'partly_undone']),
  decided_by: z.string().nullable(),
  problem: z.string().nullable().describe('Why it no longer fits the Book'),
});
type Proposal = z.infer<typeof proposalSchema>;
type Decided = Exclude<Proposal['status'], 'pending'>;

export type Change = DealChange | { kind: 'corrections'; corrections: Correction[] };
type Person = Pick<Actor, 'name'>;

/** Fails unless the change fits the Book. Neither the Book nor its deal is changed. */
export async function addProposal(
  platform: Platform,
  person: Person,
  chat: ChatRow,
  reason: string,
  change: Change,
): Promise<Review & { id: string }> {
  const review = await reviewOf(platform, person, chat, change);
  const isCorrection = change.kind === 'corrections';
  const row: ProposalRow = {
    ...newRow('proposal', chat.organisation_id),
    chat_id: chat.id,
    reason,
    corrections: JSON.stringify(isCorrection ? change.corrections : []),
    deal_change: isCorrection ? null : JSON.stringify(change),
    review: JSON.stringify(review),
    status: 'pending',
    decided_by: null,
  };
  await platform.db.insertInto('chat_proposals').values(row).execute();
  return { id: row.id, ...review };
}

/** While it is pending, its effect is measured against the Book as it stands now. */
export async function viewProposal(platform: Platform, person: Person, chat: ChatRow, id: string): Promise<Proposal> {
  const row = await getProposal(platform.db, chat, id);
  const change = changeOf(row);
  const { reason, decided_by } = row;
  const status = row.status === 'pending' ? row.status : await standingOf(platform.db, chat, row);
  const proposal: Proposal = {
    id,
    kind: change.kind,
    reason,
    status,
    decided_by,
    problem: null,
    ...JSON.parse(row.review),
  };
  if (status !== 'pending') return proposal;
  try {
    return { ...proposal, ...(await reviewOf(platform, person, chat, change)) };
  } catch (error) {
    if (error instanceof AppError) return { ...proposal, effects: [], problem: error.message };
    throw error;
  }
}

export async function acceptProposal(platform: Platform, actor: Actor, chat: ChatRow, id: string): Promise<void> {
  const proposal = await getProposal(platform.db, chat, id);
  if (proposal.status !== 'pending') throw alreadyDecided();
  const change = changeOf(proposal);
  const review = JSON.stringify(await reviewOf(platform, actor, chat, change));
  // Corrections are kept as the Book stores them, so that it shows later whether they still stand.
  const markAccepted = (db: Db, stored: Correction[] = []): Promise<void> =>
    decide(db, id, { status: 'accepted', decided_by: actor.name, review, corrections: JSON.stringify(stored) });
  const book = await bookOf(platform.db, chat);
  if (change.kind === 'corrections') await addCorrections(platform, actor, book, change.corrections, markAccepted);
  else await applyDealChange(platform, actor, book, change, markAccepted);
}

export async function rejectProposal({ db }: Platform, actor: Actor, chat: ChatRow, id: string): Promise<void> {
  await getProposal(db, chat, id);
  await decide(db, id, { status: 'rejected', decided_by: actor.name });
}

export async function pendingCorrections(db: Db, chat: ChatRow, id: string): Promise<Correction[]> {
  const row = await getProposal(db, chat, id);
  if (row.status !== 'pending') throw alreadyDecided();
  if (row.deal_change !== null) throw new AppError('invalid_input', `${id} changes none of the Book’s figures.`);
  return JSON.parse(row.corrections);
}

export async function decidedProposals(db: Db, chat: ChatRow): Promise<{ id: string; status: Decided }[]> {
  const own = db.selectFrom('chat_proposals').selectAll().where('chat_id', '=', chat.id);
  const rows = await own.where('status', '!=', 'pending').orderBy('created_at').execute();
  return Promise.all(rows.map(async (row) => ({ id: row.id, status: await standingOf(db, chat, row) })));
}

/** Accepted corrections can be undone one by one in the Book's history. */
async function standingOf(db: Db, chat: ChatRow, row: ProposalRow): Promise<Decided> {
  if (row.status !== 'accepted') return 'rejected';
  const proposed: Correction[] = JSON.parse(row.corrections);
  const since = db
    .selectFrom('corrections')
    .where('book_id', '=', chat.book_id)
    .where('created_at', '>=', row.created_at);
  const standing = (await since.select('correction').where('undone_at', 'is', null).execute()).map(({ correction }) =>
    JSON.parse(correction),
  );
  const undone = proposed.filter((one) => !standing.some((other) => isDeepStrictEqual(one, other)));
  if (undone.length === 0) return 'accepted';
  return undone.length === proposed.length ? 'undone' : 'partly_undone';
}

function changeOf({ corrections, deal_change }: ProposalRow): Change {
  return deal_change === null ? { kind: 'corrections', corrections: JSON.parse(corrections) } : JSON.parse(deal_change);
}

async function reviewOf(platform: Platform, person: Person, chat: ChatRow, change: Change): Promise<Review> {
  const book = await bookOf(platform.db, chat);
  return change.kind === 'corrections'
    ? reviewCorrections(platform, book, change.corrections)
    : reviewDealChange(platform, person, book, change);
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
