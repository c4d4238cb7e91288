import { dayNumber } from '../../ledger/dates.ts';
import { median } from '../arithmetic.ts';
import { best, byId, groupBy } from '../collections.ts';
import { positionIdOf } from '../ids.ts';
import { spanOf } from '../periods.ts';
import type { Account } from '../schema/ledger.ts';
import type { Position, PositionStatus, PositionType } from '../schema/positions.ts';
import { debtVerdict } from '../tagging/debt-rules.ts';
import type { Entry, Lender } from '../tagging/verdict.ts';
import { frequencyOf, GAPS } from './cadence.ts';
import { soundOf } from './lender-names.ts';
import { type Debt, separateDebts } from './separate.ts';
import { recogniseUnknownLenders } from './unknown-lenders.ts';

/** What is decided about a position. The rest follows from the rows that carry its id. */
export interface PositionSeed extends Pick<Position, 'id' | 'lender' | 'found_by' | 'reason' | 'excluded'> {
  /** Null leaves it to the pattern of payments. */
  type: PositionType | null;
  status: PositionStatus | null;
}

interface FoundDebt extends Debt {
  lender: Lender;
}

export function findPositions(
  entries: readonly Entry[],
  accounts: readonly Account[],
): { positions: PositionSeed[]; positionIds: Map<Entry, string> } {
  const span = spanOf(accounts.flatMap(({ statements }) => statements));
  const [firstDay, lastDay] = span ? [dayNumber(span.start), dayNumber(span.end)] : [0, 0];
  recogniseUnknownLenders(entries);

  const currencies = byId(accounts);
  const owed = entries.filter(({ verdict }) => verdict.lender);
  const byLender = groupBy(
    owed,
    ({ row, verdict }) => `${currencies.get(row.account_id)?.currency} ${verdict.lender?.name}`,
  );
  const debts = [...byLender.values()].flatMap((rows) => {
    const lender = (rows.find(({ verdict }) => verdict.lender?.type) ?? rows[0])?.verdict.lender as Lender;
    return separateDebts(rows, lender.type, lastDay).map((debt) => ({ ...debt, lender }));
  });
  findAffiliatesFunding(debts, entries, firstDay);

  const positionIds = new Map<Entry, string>();
  const positions = debts.flatMap(({ lender, payments, fundings }): PositionSeed[] => {
    const anchor = payments[0] ?? fundings[0];
    if (!anchor) return [];
    const id = positionIdOf(anchor.row.id);
    const returns = payments.flatMap(({ pair }) => (pair?.verdict.tag === 'returned_payment' ? [pair] : []));
    for (const entry of [...payments, ...fundings, ...returns]) positionIds.set(entry, id);
    const { name, type, found_by, reason } = lender;
    return [{ id, lender: name, type, found_by, reason, status: null, excluded: false }];
  });
  return { positions, positionIds };
}

/** An advance repays in two to eighteen months, so its funding is worth about this many months of payments. */
const MONTHS_OF_PAYMENTS = { least: 1.2, most: 16 };

/**
 * Funders often send money under an affiliate's name. When payments begin in mid-Book with no funding in sight, it is
 * the deposit of the right size just before them, provided that its sender also sounds like a lender.
 */
function findAffiliatesFunding(debts: readonly FoundDebt[], entries: readonly Entry[], firstDay: number): void {
  const unpaid = debts.filter(({ payments, lender }) => payments.length === 0 && lender.found_by === 'wording');
  const strays = new Set(unpaid.flatMap(({ fundings }) => fundings));
  const candidates = entries.filter(
    (entry) => strays.has(entry) || (entry.row.amount > 0 && entry.verdict.fallback && entry.verdict.doubtful),
  );
  for (const debt of debts) {
    const frequency = frequencyOf(debt.payments.map(({ day }) => day));
    const start = debt.payments[0]?.day ?? firstDay;
    if (debt.fundings.length > 0 || (frequency !== 'daily' && frequency !== 'weekly')) continue;
    if (start - firstDay <= GAPS[frequency].most) continue;

    const monthly = median(debt.payments.map(({ row }) => -row.amount)) * (frequency === 'daily' ? 21 : 4.33);
    const fitting = candidates.filter((entry) => {
      const months = entry.row.amount / monthly;
      const isJustBefore = entry.day <= start && start - entry.day <= GAPS[frequency].most + 3;
      const isFree = entry.verdict.fallback || strays.has(entry);
      return isFree && isJustBefore && months >= MONTHS_OF_PAYMENTS.least && months <= MONTHS_OF_PAYMENTS.most;
    });
    const lenderLike = fitting.filter((entry) => strays.has(entry) || soundOf(entry.wording) === 'lender');
    const funding = best(lenderLike, ({ day }) => day);
    if (!funding) {
      const reason = `Could be the funding from ${debt.lender.name}, whose payments begin just after it`;
      for (const entry of fitting) entry.verdict = { ...entry.verdict, reason };
      continue;
    }
    strays.delete(funding);
    for (const other of unpaid) other.fundings = other.fundings.filter((each) => each !== funding);
    debt.fundings.push(funding);
    const reason = `Arrived just before the first payment to ${debt.lender.name}, from a name like a lender’s`;
    funding.verdict = { ...debtVerdict(debt.lender, 'credit'), reason, doubtful: true };
  }
}
