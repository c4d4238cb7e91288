import { dayOf } from '../../books/today.ts';
import { dayName, inWords } from '../../books/workbook/wording.ts';
import { groupBy } from '../../common/collections.ts';
import { absolute, type Cents, formatMoney, sumOf } from '../../ledger/money.ts';
import { sayCount, sayPercent } from '../../ledger/phrasing.ts';
import type { BookData } from '../../underwriting/book-data.ts';
import type { Decision } from '../decisions/schemas.ts';
import type { ListedOffer } from '../offers/offers.ts';
import { sayOffer } from '../offers/wording.ts';
import type { Item } from '../pdf/blocks.ts';

/** From what the bank shows to what counts. */
export function revenuePath({ parsed, analytics }: BookData): string | null {
  if (analytics.total_deposits === null || analytics.true_revenue === null) return null;
  const money = (amount: Cents): string => formatMoney(absolute(amount), analytics.basis.currency);
  // Deposits that are not revenue, and debits that take revenue back.
  const takenOff = parsed.transactions.filter(
    ({ counts_in }) => counts_in.includes('total_deposits') !== counts_in.includes('true_revenue'),
  );
  const steps = [...groupBy(takenOff, ({ tag }) => tag)].map(([tag, rows]) => {
    const name = tag === 'revenue' ? 'revenue that the policy leaves out' : inWords(tag).toLowerCase();
    return `, less ${name} ${money(sumOf(rows, ({ amount }) => amount))}`;
  });
  const revenue = formatMoney(analytics.true_revenue, analytics.basis.currency);
  return `Deposits ${money(analytics.total_deposits)}${steps.join('')}: true revenue ${revenue}.`;
}

export function rangeLine({ analytics: { ranges, basis } }: BookData): string | null {
  const named = [
    ['true revenue', ranges.true_revenue],
    ['a month', ranges.monthly_revenue],
    ['debt payments', ranges.debt_payments],
  ] as const;
  const spans = named.flatMap(([name, { low, high }]) =>
    low === null || high === null || low === high
      ? []
      : `${name} ${formatMoney(low, basis.currency)} to ${formatMoney(high, basis.currency)}`,
  );
  return spans.length > 0 ? `The open questions leave a range: ${spans.join('; ')}.` : null;
}

export function questionLines({ analytics: { questions, basis } }: BookData): Item[] {
  return questions
    .toSorted((a, b) => Number(b.decisive) - Number(a.decisive))
    .map(({ text, effect, decisive }) => ({
      text: `${decisive ? 'Decisive: ' : ''}${text} It moves ${formatMoney(effect, basis.currency)}.`,
      color: decisive ? 'bad' : 'muted',
      mostLines: 3,
    }));
}

export function tamperingVerdict({ parsed }: BookData): string | null {
  const excluded = new Set(parsed.documents.filter((document) => document.excluded).map(({ id }) => id));
  const checked = parsed.tampering.filter(({ document_id }) => !excluded.has(document_id));
  const verdicts = {
    high: 'high risk in',
    medium: 'medium risk in',
    low: 'low risk in',
    none: 'no sign in',
    unassessed: 'not assessed in',
  };
  const parts = Object.entries(verdicts).flatMap(([risk, words]) => {
    const { length } = checked.filter((document) => document.risk === risk);
    return length > 0 ? `${words} ${sayCount(length, 'document')}` : [];
  });
  return parts.length > 0 ? `Tampering: ${parts.join(', ')}.` : null;
}

export function decisionLines(decision: Decision): Item[] {
  const { deal_status, decided_at, decided_by, seconded_by, program, reason, at_upgrade } = decision;
  const day = dayName(dayOf(decided_at));
  const who = [decided_by, seconded_by].filter(Boolean).join(' and ');
  const opening = at_upgrade
    ? `${inWords(deal_status)} by ${day}, before records were kept. The key figures are those stored then; the rest is as it read at the upgrade.`
    : `${inWords(deal_status)} by ${who} on ${day}, in the ${program} program. Every figure here is as it stood then.`;
  return [
    { text: opening },
    ...decision.decline_reasons.map((text): Item => ({ text, color: 'bad' })),
    ...(reason ? [{ text: `Reason: ${reason}` }] : []),
    ...(decision.exceptions.length > 0
      ? [{ text: `Despite: ${decision.exceptions.join(' ')}`, color: 'bad' } as const]
      : []),
  ];
}

export function offerLines(offer: ListedOffer): Item[] {
  const money = (amount: Cents): string => formatMoney(amount, offer.currency);
  const { net_after_payoffs, total_holdback, payoffs, replay } = offer;
  const facts = [
    `Payback ${money(offer.payback)}`,
    payoffs.length > 0 && `pays off ${payoffs.map(({ lender }) => lender).join(' and ')}`,
    net_after_payoffs !== null && `${money(net_after_payoffs)} to the merchant`,
    total_holdback !== null && `total holdback ${sayPercent(total_holdback)}`,
    replay.days_short !== null &&
      `its payments would have added ${sayCount(replay.days_short, 'negative day')} in the statements’ ${replay.days} days`,
  ];
  return [{ text: `${sayOffer(offer)}. ${facts.filter(Boolean).join('; ')}.` }];
}
