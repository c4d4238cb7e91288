import { median } from '../arithmetic.ts';
import { debtVerdict } from '../tagging/debt-rules.ts';
import type { Entry, Lender } from '../tagging/verdict.ts';
import { frequencyOf, GAPS } from './cadence.ts';
import { soundOf, soundsLikeLending } from './lender-names.ts';
import { PAYMENTS_A_MONTH } from './payments-a-month.ts';
import type { Debt } from './separate.ts';
import { rareDeposits } from './unknown-lenders.ts';

export interface FoundDebt extends Debt {
  lender: Lender;
}

/** An advance is repaid in two to twenty months, so its funding is worth about this many months of payments. */
const MONTHS_OF_PAYMENTS = { least: 1.5, most: 16 };
const GRACE_DAYS = 3;

/**
 * Funders often send money under an affiliate's name. When an advance's payments begin in mid-Book with no funding in
 * sight, it is the one rare deposit of the right size that came just before them.
 */
export function findAffiliatesFunding(debts: readonly FoundDebt[], entries: readonly Entry[], firstDay: number): void {
  const unpaid = debts.filter(({ payments, lender }) => payments.length === 0 && lender.found_by !== 'saved_rule');
  const isFree = (deposit: Entry): boolean =>
    deposit.verdict.fallback === true || unpaid.some(({ fundings }) => fundings.includes(deposit));
  const deposits = rareDeposits(entries);

  for (const debt of debts.filter(({ fundings }) => fundings.length === 0)) {
    const fitting = deposits.filter(fitsAsFunding(debt, firstDay)).filter(isFree);
    const lenderLike = fitting.filter(({ verdict, wording }) => verdict.lender || soundsLikeLending(wording));
    const wires = fitting.filter(({ wording }) => wording.channel === 'wire' && soundOf(wording) === 'neutral');
    const funding = lenderLike.at(-1) ?? (wires.length === 1 ? wires[0] : undefined);
    if (!funding) continue;
    for (const other of unpaid) other.fundings = other.fundings.filter((each) => each !== funding);
    debt.fundings.push(funding);
    const reason = `Arrived just before the first payment to ${debt.lender.name}, and fits it in size`;
    funding.verdict = { ...debtVerdict(debt.lender, 'credit'), reason, doubtful: true };
  }
}

function fitsAsFunding({ payments }: Debt, firstDay: number): (deposit: Entry) => boolean {
  const frequency = frequencyOf(payments.map(({ day }) => day));
  const start = payments[0]?.day ?? firstDay;
  if ((frequency !== 'daily' && frequency !== 'weekly') || start - firstDay <= GAPS[frequency].most) return () => false;
  const monthly = median(payments.map(({ row }) => -row.amount)) * PAYMENTS_A_MONTH[frequency];
  return ({ row, day }) => {
    const months = row.amount / monthly;
    const isJustBefore = day <= start && start - day <= GAPS[frequency].most + GRACE_DAYS;
    return isJustBefore && months >= MONTHS_OF_PAYMENTS.least && months <= MONTHS_OF_PAYMENTS.most;
  };
}
