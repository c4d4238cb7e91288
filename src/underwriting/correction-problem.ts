import { byId } from '../common/collections.ts';
import { type CalendarDate, daysBetween } from '../ledger/dates.ts';
import { sayPeriod } from '../ledger/phrasing.ts';
import type { BookData, Parsed } from './book-data.ts';
import type { Correction, CorrectionOf } from './corrections.ts';
import { CREDIT_TAGS, DEBIT_TAGS, tagFits } from './schema/tags.ts';
import { formCorrectionProblem } from './verification/forms.ts';

const LONGEST_PERIOD_DAYS = 3653;

/** Why a new correction cannot apply to the Book as it stands, or null when it can. */
export function correctionProblem({ parsed }: BookData, correction: Correction): string | null {
  if (correction.type === 'set_form_value') return formCorrectionProblem(parsed, correction);
  const unknown = unknownReference(parsed, correction);
  if (unknown) return `This Book has no ${unknown}.`;
  if (correction.type === 'retag') return wrongDirection(parsed, correction);
  if (correction.type === 'fix_statement') return periodProblem(parsed, correction);
  if (correction.type === 'add_row') return outsidePeriod(parsed, correction.statement_id, correction.date);
  if (correction.type === 'fix_row' && correction.date) {
    const row = parsed.transactions.find(({ id }) => id === correction.transaction_id);
    if (row && row.date !== correction.date) return outsidePeriod(parsed, row.statement_id, correction.date);
  }
  if (correction.type === 'merge_positions') {
    const currencies = new Set(
      parsed.positions.filter(({ id }) => correction.position_ids.includes(id)).map(({ currency }) => currency),
    );
    if (new Set(correction.position_ids).size < 2) return 'Choose at least two different positions.';
    if (currencies.size > 1) return 'Positions in different currencies cannot be merged.';
  }
  return null;
}

function unknownReference(parsed: Parsed, correction: Correction): string | null {
  const known: Record<string, readonly { id: string }[]> = {
    transaction: parsed.transactions,
    position: parsed.positions,
    document: parsed.documents,
    account: parsed.accounts,
    statement: parsed.accounts.flatMap(({ statements }) => statements),
  };
  for (const [key, value] of Object.entries(correction)) {
    const kind = /^(\w+)_ids?$/.exec(key)?.[1];
    if (!kind || value === null) continue;
    const present = byId(known[kind] ?? []);
    const absent = ([value].flat() as string[]).find((id) => !present.has(id));
    if (absent !== undefined) return `${kind} ${absent}`;
  }
  return null;
}

function wrongDirection({ transactions }: Parsed, { transaction_ids, tag }: CorrectionOf<'retag'>): string | null {
  const chosen = new Set(transaction_ids);
  const misfit = transactions.find(({ id, amount }) => chosen.has(id) && !tagFits(tag, amount));
  if (!misfit) return null;
  const [kind, tags] = misfit.amount > 0 ? ['credit', CREDIT_TAGS] : ['debit', DEBIT_TAGS];
  return `${misfit.id} is a ${kind}, so it cannot be ${tag}. Choose one of: ${tags.join(', ')}.`;
}

function periodProblem({ accounts, transactions }: Parsed, fix: CorrectionOf<'fix_statement'>): string | null {
  const statement = accounts.flatMap(({ statements }) => statements).find(({ id }) => id === fix.statement_id);
  const [start, end] = [fix.period_start ?? statement?.period_start, fix.period_end ?? statement?.period_end];
  if (!start || !end || !(fix.period_start ?? fix.period_end)) return null;
  if (start > end) return 'The period must not end before it starts.';
  if (daysBetween(start, end) > LONGEST_PERIOD_DAYS) return 'A period can be at most ten years long. Check the years.';
  const rows = transactions.filter(({ statement_id }) => statement_id === fix.statement_id);
  const holdsRows = rows.length === 0 || rows.some(({ date }) => start <= date && date <= end);
  return holdsRows ? null : `None of the statement’s rows is from ${sayPeriod(start, end)}.`;
}

function outsidePeriod({ accounts }: Parsed, statement_id: string, date: CalendarDate): string | null {
  const statement = accounts.flatMap(({ statements }) => statements).find(({ id }) => id === statement_id);
  const { period_start: start, period_end: end, period_inferred } = statement ?? {};
  if (!start || !end || period_inferred || (start <= date && date <= end)) return null;
  return `The date must be within the statement: ${sayPeriod(start, end)}.`;
}
