import { best, groupBy } from '../../common/collections.ts';
import { daysBetween } from '../../ledger/dates.ts';
import type { CorrectionOf, RecordedCorrection } from '../corrections.ts';
import type { PositionSeed } from '../positions/find-positions.ts';
import type { Transaction } from '../schema/ledger.ts';
import { DEFAULT_CATEGORIES, type Tag, tagFits } from '../schema/tags.ts';
import type { Draft } from './draft.ts';
import { canCoverStreams, followersOf } from './follow-streams.ts';
import { lost, rowShortfall, type Shortfall, type Shortfalls } from './outcomes.ts';

const RETURN_DAYS = 14;
/** A pair exists because one of its rows has such a tag. A bounced debit may be anything. */
const JOINING_TAGS: readonly Tag[] = ['internal_transfer', 'returned_payment', 'returned_deposit', 'refund'];

/** Applies the corrections to tags and positions, oldest first, so that a later one overrules an earlier. */
export function editTags(draft: Draft, corrections: readonly RecordedCorrection[]): Shortfalls {
  const shortfalls: Shortfalls = new Map();
  for (const recorded of corrections) {
    const shortfall = applyEdit(draft, recorded);
    if (shortfall) shortfalls.set(recorded.id, shortfall);
  }
  return shortfalls;
}

function applyEdit(draft: Draft, { id, correction }: RecordedCorrection): Shortfall | null {
  if (correction.type === 'merge_positions') return mergePositions(draft, correction.position_ids);
  if (correction.type === 'edit_position' || correction.type === 'exclude_position')
    return editPosition(draft, correction);
  if (!('transaction_ids' in correction)) return null;

  const named = draft
    .rows(correction.transaction_ids)
    .filter(({ amount }) => correction.type !== 'retag' || tagFits(correction.tag, amount));
  const rows = canCoverStreams(correction) ? [...named, ...followersOf(named, draft.transactions, correction)] : named;
  if (correction.type === 'retag') {
    retag(draft, rows, id, correction);
  } else if (correction.type === 'rename_counterparty') {
    for (const row of rows) row.counterparty = correction.counterparty;
  } else if (correction.type === 'exclude_transactions') {
    for (const row of rows) exclude(draft, row);
  } else if (correction.type === 'create_position') {
    const { lender, position_type: type } = correction;
    assign(draft, rows, draft.addPosition(id, { lender, type, reason: 'Created by a person' }));
  } else if (correction.position_id === null) {
    for (const row of rows) release(draft, row);
  } else {
    const position = draft.position(correction.position_id);
    if (!position) return lost('position');
    assign(draft, rows, position);
  }
  return rowShortfall(correction.transaction_ids.length, named.length);
}

function setTag(
  draft: Draft,
  row: Transaction,
  tag: Tag,
  reason: string,
  by: Transaction['tagged_by'] = 'person',
): void {
  if (row.tag !== tag || (row.category === 'possible_debt' && by === 'person')) row.category = DEFAULT_CATEGORIES[tag];
  if (row.tag !== tag && JOINING_TAGS.includes(row.tag)) unpair(draft, row);
  row.tag = tag;
  row.tag_reason = reason;
  row.tagged_by = by;
  row.doubtful = false;
  row.rival_tag = null;
  row.rival_reason = null;
}

/** The other side keeps its tag, as nobody has said what it is, but no longer claims a match. */
function unpair(draft: Draft, row: Transaction): void {
  const other = draft.row(row.paired_with);
  row.paired_with = null;
  if (!other) return;
  other.paired_with = null;
  if (other.tag !== 'internal_transfer' || other.tagged_by !== 'built_in_rule') return;
  other.tag_reason = 'Its opposite row is no longer tagged as a transfer';
  other.doubtful = true;
}

function isDebtTag(tag: Tag): boolean {
  return tag === 'loan_payment' || tag === 'loan_disbursement';
}

/** A payment takes its return with it, so that the two always cancel in the same place. */
function setPosition(draft: Draft, row: Transaction, positionId: string | null): void {
  row.position_id = positionId;
  const pair = draft.row(row.paired_with);
  if (row.amount < 0 && pair?.tag === 'returned_payment') pair.position_id = positionId;
}

/** A return that stayed without its payment, or a bounce without its deposit, would be taken off the figures twice. */
function exclude(draft: Draft, row: Transaction): void {
  row.excluded = true;
  const pair = draft.row(row.paired_with);
  if (pair?.tag === 'returned_payment' || pair?.tag === 'returned_deposit') pair.excluded = true;
}

function retag(
  draft: Draft,
  rows: readonly Transaction[],
  correctionId: string,
  correction: CorrectionOf<'retag'>,
): void {
  const { tag, category, suggested_by_model } = correction;
  const reason = correction.reason || (suggested_by_model ? 'Suggested by a model' : 'Tagged by a person');
  const changed = suggested_by_model ? rows.filter(({ tagged_by }) => tagged_by !== 'person') : rows;
  for (const row of changed) {
    if (row.tag !== tag && !(isDebtTag(tag) && row.position_id)) setPosition(draft, row, null);
    setTag(draft, row, tag, reason, suggested_by_model ? 'model' : 'person');
    if (category) row.category = category;
    if (tag === 'returned_payment') linkReturn(draft, row);
  }
  if (isDebtTag(tag))
    findHomes(
      draft,
      changed.filter(({ position_id }) => !position_id),
      correctionId,
    );
}

/** Every loan row belongs to a position: its counterparty's, by amount if there are several, or a new one. */
function findHomes(draft: Draft, rows: readonly Transaction[], correctionId: string): void {
  const inPositions = groupBy(
    draft.transactions.filter(({ position_id }) => position_id),
    ({ counterparty }) => counterparty,
  );
  for (const [name, own] of groupBy(rows, ({ counterparty }) => counterparty)) {
    const lender = name ?? 'Unnamed lender';
    const placed = name === null ? [] : (inPositions.get(name) ?? []);
    const byAmount = new Map(placed.map(({ amount, position_id }) => [amount, position_id]));
    const home =
      placed.at(-1)?.position_id ??
      [...draft.positions.values()].findLast((position) => position.lender === lender)?.id ??
      draft.addPosition(correctionId, { lender, type: null, reason: 'Its rows were tagged as a loan' }).id;
    for (const row of own) setPosition(draft, row, byAmount.get(row.amount) ?? home);
  }
}

function linkReturn(draft: Draft, credit: Transaction): void {
  const debit = draft.row(credit.paired_with) ?? originalOf(draft, credit);
  if (!debit) return;
  credit.paired_with = debit.id;
  debit.paired_with = credit.id;
  credit.position_id = debit.position_id;
}

function originalOf(draft: Draft, credit: Transaction): Transaction | undefined {
  const candidates = draft.transactions.filter(
    (row) =>
      row.amount === -credit.amount &&
      row.account_id === credit.account_id &&
      !row.paired_with &&
      row.date <= credit.date,
  );
  const recent = candidates.filter(({ date }) => daysBetween(date, credit.date) <= RETURN_DAYS);
  return best(recent, ({ date }) => daysBetween(credit.date, date));
}

function assign(draft: Draft, rows: readonly Transaction[], position: PositionSeed): void {
  const reason = `Assigned to ${position.lender} by a person`;
  for (const row of rows) {
    const creditTag = row.tag === 'returned_payment' ? row.tag : 'loan_disbursement';
    setTag(draft, row, row.amount > 0 ? creditTag : 'loan_payment', reason);
    setPosition(draft, row, position.id);
  }
}

function release(draft: Draft, row: Transaction): void {
  if (isDebtTag(row.tag))
    setTag(draft, row, row.amount > 0 ? 'revenue' : 'expense', 'Taken out of its position by a person');
  setPosition(draft, row, null);
}

function editPosition(draft: Draft, correction: CorrectionOf<'edit_position' | 'exclude_position'>): Shortfall | null {
  const position = draft.position(correction.position_id);
  if (!position) return lost('position');
  if (correction.type === 'exclude_position') {
    position.excluded = true;
    return null;
  }
  position.lender = correction.lender ?? position.lender;
  position.type = correction.position_type ?? position.type;
  position.status = correction.status ?? position.status;
  return null;
}

function mergePositions(draft: Draft, ids: readonly string[]): Shortfall | null {
  const [into, ...others] = ids.map((id) => draft.position(id)).filter((position) => position !== undefined);
  if (!into || others.length === 0) return lost('other position');
  for (const other of others) draft.merge(other, into);
  return others.length === ids.length - 1 ? null : { ...lost('other position'), status: 'partly_applied' };
}
