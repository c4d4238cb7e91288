import { groupBy } from '../../common/collections.ts';
import { quoted } from '../../documents/tampering/evidence.ts';
import { daysBetween } from '../../ledger/dates.ts';
import { formatMoney, sumOf } from '../../ledger/money.ts';
import { sayDate } from '../../ledger/phrasing.ts';
import type { TaggedTransaction } from './inputs.ts';
import { sameBusiness } from './matching.ts';
import type { DocumentSignal } from './statement-comparisons.ts';

interface RoundTrip {
  credit: TaggedTransaction;
  debit: TaggedTransaction;
}

const MIN_CENTS = 1_000_00;
const MAX_DAYS = 4;
/** Without a shared name, only a large round sum that leaves at once is more than chance. */
const ANONYMOUS = { minCents: 5_000_00, multipleOf: 500_00, maxDays: 2 };
const OUTGOING_TAGS = new Set(['expense', 'owner_draw']);

/** Money that is counted as revenue and then goes straight back, which makes a business look larger. */
export function roundTripSignals(transactions: readonly TaggedTransaction[]): DocumentSignal[] {
  const trips = findRoundTrips(transactions);
  if (trips.length === 0) return [];
  const documentOf = ({ source }: TaggedTransaction): string => source?.document_id ?? '';
  const revenue = groupBy(transactions.filter(isRevenue), documentOf);
  return [...groupBy(trips, ({ credit }) => documentOf(credit))].flatMap(([document_id, inDocument]) => {
    const share =
      sumOf(inDocument, ({ credit }) => credit.amount) / sumOf(revenue.get(document_id) ?? [], ({ amount }) => amount);
    const named = inDocument.filter(sharesName).length;
    const isPattern = (named >= 2 || inDocument.length >= 3) && share >= 0.05;
    return inDocument.map(({ credit, debit }) => ({
      document_id,
      signal: {
        code: 'round_trip',
        severity: isPattern ? 'medium' : 'low',
        message: `A deposit counted as revenue left again within days. Such deposits are ${Math.round(share * 100)}% of this document’s revenue.`,
        page: credit.source?.page ?? null,
        box: credit.source?.box ?? null,
        evidence: `${formatMoney(credit.amount)} came in on ${sayDate(credit.date)} as ${quoted(credit.description)} and went out on ${sayDate(debit.date)} as ${quoted(debit.description)}.`,
      },
    }));
  });
}

function isRevenue({ tag, amount, excluded }: TaggedTransaction): boolean {
  return tag === 'revenue' && amount > 0 && !excluded;
}

function findRoundTrips(transactions: readonly TaggedTransaction[]): RoundTrip[] {
  const outgoing = transactions.filter(
    ({ amount, tag, excluded }) => amount <= -MIN_CENTS && OUTGOING_TAGS.has(tag) && !excluded,
  );
  const debits = groupBy(outgoing, ({ amount }) => -amount);
  const trips: RoundTrip[] = [];
  for (const credit of transactions) {
    const candidates = isRevenue(credit) ? debits.get(credit.amount) : undefined;
    const index = candidates?.findIndex((debit) => isRoundTrip({ credit, debit })) ?? -1;
    const [debit] = index < 0 ? [] : (candidates?.splice(index, 1) ?? []);
    if (debit) trips.push({ credit, debit });
  }
  return trips;
}

function isRoundTrip(trip: RoundTrip): boolean {
  const days = daysBetween(trip.credit.date, trip.debit.date);
  if (Math.abs(days) > MAX_DAYS) return false;
  const { amount } = trip.credit;
  const isLargeAndRound = amount >= ANONYMOUS.minCents && amount % ANONYMOUS.multipleOf === 0;
  return sharesName(trip) || (isLargeAndRound && days >= 0 && days <= ANONYMOUS.maxDays);
}

function sharesName({ credit, debit }: RoundTrip): boolean {
  return (
    credit.counterparty !== null && debit.counterparty !== null && sameBusiness(credit.counterparty, debit.counterparty)
  );
}
