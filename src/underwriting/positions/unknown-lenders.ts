import { median } from '../arithmetic.ts';
import { best, groupBy } from '../collections.ts';
import type { Frequency } from '../schema/positions.ts';
import { debtVerdict } from '../tagging/debt-rules.ts';
import type { Entry, Lender } from '../tagging/verdict.ts';
import { normalise, titleCase } from '../tagging/words.ts';
import { frequencyOf, isFrequent } from './cadence.ts';
import { isSameLender, SAYS_FUNDING, type Sound, soundOf } from './lender-names.ts';

type Evidence = Sound | 'funded';

/** How many equal debits make a debt: the less the name says, the more the pattern must. */
const EQUAL_DEBITS_NEEDED: Record<Evidence, Partial<Record<Frequency, number>>> = {
  funded: { daily: 2, weekly: 2, biweekly: 2, monthly: 2 },
  lender: { daily: 3, weekly: 3, biweekly: 3, monthly: 2 },
  neutral: { daily: 8, weekly: 4 },
  trade: {},
};
const VARYING_DEBITS_NEEDED = 8;
/** In cents. Smaller fixed debits under a plain name are subscriptions and services. */
const SMALLEST_PAYMENT: Partial<Record<Frequency, number>> = { daily: 2_500, weekly: 25_000 };
const SMALLEST_FUNDING = 200_000;
const PAYMENTS_IN_A_FUNDING = 6;
const DAYS_TO_FIRST_PAYMENT = 45;

/** Finds lenders that no registry or wording names, by how they are paid, and the money that lenders sent. */
export function recogniseUnknownLenders(entries: readonly Entry[]): void {
  const open = entries.filter(isUnexplained);
  const largeCredits = open.filter(({ row }) => row.amount >= SMALLEST_FUNDING);
  const creditsByParty = groupBy(largeCredits, ({ wording }) => wording.party);
  // A party that pays in often is a customer, whatever its name.
  const oneOffs = [...creditsByParty.values()].filter((credits) => credits.length <= 3).flat();

  const debits = open.filter(({ row, wording }) => row.amount < 0 && wording.channel !== 'wire');
  for (const [party, payments] of groupBy(debits, ({ wording }) => wording.party)) {
    if (payments.length >= 2) recognisePayee(party, payments, oneOffs);
  }
  const lenders = new Map(
    entries.flatMap(({ verdict: { lender } }) => (lender ? [[lender.name, lender] as const] : [])),
  );
  for (const entry of open) if (entry.verdict.fallback) attachToKnown(entry, lenders);
  for (const credit of oneOffs) if (credit.verdict.fallback) recogniseFreshFunding(credit);
}

function isUnexplained({ verdict, wording, onDepositAccount }: Entry): boolean {
  const byBank = wording.channel !== 'card' && wording.channel !== 'cash' && wording.channel !== 'check';
  return verdict.fallback === true && onDepositAccount && byBank && wording.channel !== 'peer' && wording.party !== '';
}

function recognisePayee(party: string, payments: readonly Entry[], credits: readonly Entry[]): void {
  const [first] = payments as [Entry];
  const usual = median(payments.map(({ row }) => -row.amount));
  const fixed = best(groupBy(payments, ({ row }) => row.amount).values(), (same) => same.length) ?? [];
  const frequency = frequencyOf(fixed.map(({ day }) => day));
  const overall = frequencyOf(payments.map(({ day }) => day));
  if (frequency === 'irregular' && overall === 'irregular') return;

  const sound = soundOf(first.wording);
  const funded =
    sound !== 'trade' && credits.some((credit) => funds(credit, first, usual) && isSameLender(party, credit.wording));
  const evidence = funded ? 'funded' : sound;
  const isSteady =
    evidence !== 'neutral' || (usual >= (SMALLEST_PAYMENT[frequency] ?? 0) && fixed.length >= payments.length / 4);
  const isFixed = isSteady && fixed.length >= (EQUAL_DEBITS_NEEDED[evidence][frequency] ?? Infinity);
  const isShareOfSales =
    (funded || sound === 'lender') && isFrequent(overall) && payments.length >= VARYING_DEBITS_NEEDED;
  if (!isFixed && !isShareOfSales) return;

  const pattern = isFixed
    ? `${fixed.length} equal ${frequency} debits`
    : `${payments.length} ${overall} debits that vary`;
  const support = {
    funded: ', after a deposit from the same party',
    lender: ', to a name like a lender’s',
    neutral: '',
    trade: '',
  };
  const lender: Lender = {
    name: titleCase(party),
    type: null,
    found_by: 'cadence',
    reason: pattern + support[evidence],
  };
  for (const payment of payments)
    payment.verdict = { ...debtVerdict(lender, 'debit'), doubtful: evidence === 'neutral' };
}

function funds(credit: Entry, firstPayment: Entry, payment: number): boolean {
  const wait = firstPayment.day - credit.day;
  return wait >= 0 && wait <= DAYS_TO_FIRST_PAYMENT && credit.row.amount >= PAYMENTS_IN_A_FUNDING * payment;
}

/** A lender's funding, and a payoff sent by wire, often spell its name differently from its debits. */
function attachToKnown(entry: Entry, lenders: ReadonlyMap<string, Lender>): void {
  const isCredit = entry.row.amount > 0;
  if (Math.abs(entry.row.amount) < SMALLEST_FUNDING && !isCredit) return;
  for (const lender of lenders.values()) {
    const name = normalise(lender.name);
    const needsLendersWords = name !== entry.wording.party && (lender.found_by === 'registry' || !isCredit);
    if (!isSameLender(name, entry.wording) || (needsLendersWords && soundOf(entry.wording) !== 'lender')) continue;
    if (lender.found_by === 'registry' && !name.startsWith(entry.wording.party.split(' ')[0] ?? '')) continue;
    if (isCredit && entry.row.amount < SMALLEST_FUNDING) {
      entry.verdict = { ...entry.verdict, doubtful: true };
      return;
    }
    const reason = `${isCredit ? 'From' : 'To'} ${lender.name}, a lender in this Book`;
    entry.verdict = { ...debtVerdict(lender, isCredit ? 'credit' : 'debit'), reason };
    return;
  }
}

function recogniseFreshFunding(credit: Entry): void {
  if (soundOf(credit.wording) === 'trade') return;
  const said = SAYS_FUNDING.exec(credit.wording.text)?.[0];
  if (said) {
    const reason = `A large, rare deposit that says “${said.toLowerCase()}”`;
    const lender: Lender = { name: titleCase(credit.wording.party), type: null, found_by: 'wording', reason };
    credit.verdict = { ...debtVerdict(lender, 'credit'), doubtful: true };
  } else if (soundOf(credit.wording) === 'lender') {
    credit.verdict = {
      ...credit.verdict,
      reason: 'The name could be a lender’s, but nothing is paid back to it',
      doubtful: true,
    };
  }
}
