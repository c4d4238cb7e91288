import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import { type BookRow, getBook } from '../../books/book-row.ts';
import { editBook } from '../../books/books.ts';
import { digestOf } from '../../books/data/data-parts.ts';
import { indexedVersion } from '../../books/listing/index-book.ts';
import { type LoadedBook, loadBook, rulesVersion } from '../../books/load-book.ts';
import type { bookEditSchema } from '../../books/schemas.ts';
import { changeWithSnapshot } from '../../books/snapshots.ts';
import type { Actor } from '../../identity/actor.ts';
import { newRow } from '../../platform/database/new-row.ts';
import { AppError } from '../../platform/errors.ts';
import { packageVersion } from '../../platform/package-path.ts';
import type { Platform } from '../../platform/platform.ts';
import { readSetting } from '../../platform/settings.ts';
import { timestamp } from '../../platform/time.ts';
import { DEFAULT_PROGRAM } from '../../underwriting/policy.ts';
import { programsOf } from '../../underwriting/programs.ts';
import { announce, lockDeal } from '../deal-event.ts';
import { assertOpen, getOffer, type ListedOffer, listOffers } from '../offers/offers.ts';
import { getProgram } from '../programs.ts';
import {
  approvalSettings,
  dropApprovalRequest,
  findApprovalRequest,
  type Proposal,
  putApprovalRequest,
} from './approvals.ts';
import { decisionRows } from './decisions.ts';
import { exceptionsTo } from './exceptions.ts';
import { decidedStatusSchema, type NewDecision } from './schemas.ts';
import type { DecisionRow } from './tables.ts';

/** A decision that has been checked against the Book, and is yet to be stored. */
interface Draft extends Proposal {
  loaded: LoadedBook;
  decline_reasons: string[];
  /** The approval that a funding carries out, on the same offer and program, and with no new exception. */
  approval: DecisionRow | null;
}

type Signatures = Pick<DecisionRow, 'decided_by' | 'seconded_by'>;

/** Records the decision, unless it must wait for a second approver. */
export async function decide(platform: Platform, actor: Actor, book: BookRow, asked: NewDecision): Promise<void> {
  const draft = await draftDecision(platform, book, asked);
  const { loaded, deal_status, reason, program, offer_id, exceptions } = draft;
  if (asked.data_version && asked.data_version !== indexedVersion(book, rulesVersion(loaded.policy)))
    throw new AppError('stale', 'The Book changed since you last looked, so nothing was decided. Look it over again.');
  if (deal_status === 'declined' && draft.decline_reasons.length === 0)
    throw new AppError('invalid_input', 'Give at least one reason for declining.');

  const digest = digestOf(loaded.data);
  const first = await findApprovalRequest(platform.db, book, digest);
  const proposal: Proposal = { deal_status, reason, program, offer_id, exceptions };
  const agrees = first && !first.outdated && isSame(first, proposal);
  if (agrees && first.requested_by_id !== actor.id) {
    const reasons = [...new Set([first.reason, reason])].filter(Boolean).join('\n') || null;
    return record(
      platform,
      book,
      { ...draft, reason: reasons },
      { decided_by: first.requested_by, seconded_by: actor.name },
    );
  }
  if (exceptions.length > 0 && !reason && !draft.approval)
    throw new AppError('invalid_input', `Give a reason for going ahead despite this. ${exceptions.join(' ')}`);
  if (!(await needsSecond(platform, book, draft)))
    return record(platform, book, draft, { decided_by: actor.name, seconded_by: null });

  await platform.transaction(async (trx) => {
    await lockDeal(trx, book);
    const person = { person_id: actor.id, person_name: actor.name };
    const request = JSON.stringify(proposal);
    await putApprovalRequest(trx, { book_id: book.id, created_at: timestamp(), ...person, request, digest });
    await announce(platform, trx, book, 'decision.requested');
  });
}

/**
 * A plain edit of the Book, which asks for no reason. A new status of approved, declined or funded is a decision, and
 * so are other reasons for a decline. Any other status reopens the deal, whose figures then follow the Book again.
 */
export async function editDeal(
  platform: Platform,
  actor: Actor,
  book: BookRow,
  edit: z.infer<typeof bookEditSchema>,
): Promise<BookRow> {
  const { deal_status = book.deal_status, decline_reasons, ...others } = edit;
  const isNewStatus = deal_status !== book.deal_status;
  const stored: string[] = JSON.parse(book.decline_reasons);
  const reasons = decline_reasons ?? (isNewStatus && book.deal_status === 'declined' ? [] : stored);
  const decided = decidedStatusSchema.safeParse(deal_status).data;
  const isDecision = isNewStatus || (deal_status === 'declined' && !isDeepStrictEqual(reasons, stored));
  if (!decided || !isDecision) {
    const status = isNewStatus ? { deal_status, snapshot_id: null } : {};
    const edited = await editBook(platform, book, {
      ...others,
      ...status,
      ...(!isDeepStrictEqual(reasons, stored) && { decline_reasons: reasons }),
    });
    if (isNewStatus) await dropApprovalRequest(platform.db, book);
    return edited;
  }

  const draft = await draftDecision(platform, book, { deal_status: decided, decline_reasons: reasons });
  if (await needsSecond(platform, book, draft)) {
    const how = 'Each of them approves under Decision, or with POST /api/books/{id}/decisions.';
    throw new AppError('conflict', `This approval needs two people. ${how}`);
  }
  const edited = Object.keys(others).length > 0 ? await editBook(platform, book, others) : book;
  await record(platform, edited, draft, { decided_by: actor.name, seconded_by: null });
  return getBook(platform.db, book.organisation_id, book.id);
}

async function draftDecision(platform: Platform, book: BookRow, asked: NewDecision): Promise<Draft> {
  const loaded = await loadBook(platform, book);
  const standing = (await decisionRows(platform.db, book)).find(({ snapshot_id }) => snapshot_id === book.snapshot_id);
  const isDecline = asked.deal_status === 'declined';
  const offer = isDecline ? null : await chosenOffer(platform, book, asked, standing);
  // A program that has been renamed or removed since can no longer be screened against.
  const earlier = programsOf(loaded.policy).find(({ name }) => name === (offer ?? standing)?.program)?.name;
  const program = getProgram(loaded.policy, (offer ? earlier : (asked.program ?? earlier)) ?? DEFAULT_PROGRAM);
  const exceptions = isDecline ? [] : exceptionsTo(loaded, program, offer);
  const offer_id = offer?.id ?? null;
  const carriesOut =
    asked.deal_status === 'funded' &&
    standing?.deal_status === 'approved' &&
    standing.offer_id === offer_id &&
    standing.program === program.name &&
    exceptions.every((exception) => JSON.parse(standing.exceptions).includes(exception));
  return {
    loaded,
    deal_status: asked.deal_status,
    reason: asked.reason || (carriesOut ? standing.reason : null),
    decline_reasons: isDecline ? (asked.decline_reasons ?? []) : [],
    program: program.name,
    offer_id,
    exceptions,
    approval: carriesOut ? standing : null,
  };
}

async function chosenOffer(
  { db }: Platform,
  book: BookRow,
  { offer_id }: NewDecision,
  standing: DecisionRow | undefined,
): Promise<ListedOffer | null> {
  if (offer_id === null) return null;
  if (offer_id !== undefined) {
    const offer = await getOffer(db, book, offer_id);
    // One that was approved in time may be funded after its last day.
    if (offer.status !== 'expired' || offer.id !== standing?.offer_id) assertOpen(offer);
    return offer;
  }
  const offers = (await listOffers(db, book)).filter(({ status }) => status !== 'withdrawn');
  const [sent, ...alsoSent] = offers.filter(({ status }) => status === 'sent');
  return offers.find(({ id }) => id === standing?.offer_id) ?? (sent && alsoSent.length === 0 ? sent : null);
}

async function needsSecond(platform: Platform, book: BookRow, draft: Draft): Promise<boolean> {
  if (draft.deal_status === 'declined' || draft.approval) return false;
  const { second_approver } = await readSetting(platform, book.organisation_id, approvalSettings);
  return second_approver === 'always' || (second_approver === 'exceptions' && draft.exceptions.length > 0);
}

function isSame(a: Proposal, b: Proposal): boolean {
  const essence = ({ deal_status, program, offer_id, exceptions }: Proposal): unknown[] => [
    deal_status,
    program,
    offer_id,
    exceptions,
  ];
  return isDeepStrictEqual(essence(a), essence(b));
}

async function record(platform: Platform, book: BookRow, draft: Draft, signatures: Signatures): Promise<void> {
  const { loaded, deal_status, reason, program, offer_id } = draft;
  const decline_reasons = JSON.stringify(draft.decline_reasons);
  await changeWithSnapshot(platform, book, loaded, async (trx, current, snapshot_id) => {
    // The same decision, sent twice at once, is one.
    if (current.snapshot_id !== book.snapshot_id && current.deal_status === deal_status) return false;
    const decision: DecisionRow = {
      ...newRow('decision', book.organisation_id),
      ...signatures,
      book_id: book.id,
      position: (await decisionRows(trx, book)).length + 1,
      deal_status,
      reason,
      decline_reasons,
      exceptions: JSON.stringify(draft.exceptions),
      notes: current.notes,
      program,
      trade: loaded.data.parsed.business.industry,
      offer_id,
      snapshot_id,
      product_version: packageVersion(),
      at_upgrade: 0,
    };
    await trx.insertInto('decisions').values(decision).execute();
    await trx.updateTable('books').set({ deal_status, decline_reasons }).where('id', '=', book.id).execute();
    await dropApprovalRequest(trx, book);
    await announce(platform, trx, book, 'decision.recorded', { decision_id: decision.id });
    return true;
  });
}
