import { best } from '../../../common/collections.ts';
import type { Funder, RevenuePolicy } from '../../policy.ts';
import { costIn, nameFinder, terms } from '../../rulebook/lists.ts';
import { wordsOf } from '../../rulebook/words.ts';
import type { PositionType } from '../../schema/positions.ts';
import type { Direction } from '../../schema/tags.ts';
import { type Clue, type Lender, type Source, WEIGHTS } from '../entry.ts';
import type { Wording } from '../parse/wording.ts';
import type { FunderFinder } from '../registry.ts';

export interface Registry {
  own: FunderFinder;
  shipped: FunderFinder;
}

/** A rule of rules/tags.yaml that names a kind of debt, and matched. */
export interface WordedDebt {
  type: PositionType;
  weight: number;
  reason: string;
  name: string;
}

/** One funder may offer all of these, so its rows' own words say which. */
const SOLD_SIDE_BY_SIDE: readonly PositionType[] = ['mca', 'term_loan', 'line_of_credit'];

/** A row names one lender at most: by the registry if it can, or else by its words. */
export function lenderClues(
  wording: Wording,
  direction: Direction,
  debts: readonly WordedDebt[],
  registry: Registry,
  policy: RevenuePolicy,
): Clue[] {
  const words = wordsOf(wording.text);
  // A card issuer makes loans too.
  const said = best(debts, ({ type, weight }) => (type === 'card' && direction === 'debit' ? 0 : weight));
  const clue = (lender: Lender, weight: number): Clue[] => [debtClue(lender, direction, policy, 'words', weight)];
  const registered = ({ name, type }: Funder): Lender => ({
    name,
    type: said && SOLD_SIDE_BY_SIDE.includes(said.type) && SOLD_SIDE_BY_SIDE.includes(type) ? said.type : type,
    found_by: 'registry',
    reason: `${name} is in the funder registry`,
  });

  const own = registry.own(words);
  if (own) return clue(registered(own), WEIGHTS.registered);
  const shipped = registry.shipped(words);
  const weight = shipped ? weightOfName(shipped, wording, direction) : 0;
  if (shipped && weight >= WEIGHTS.certain) return clue(registered(shipped), Math.max(weight, said?.weight ?? 0));
  const platform = lendingPlatform(wording, registry);
  if (platform) return clue(platform, WEIGHTS.certain);
  if (!said) return shipped && weight > 0 ? clue(registered(shipped), weight) : [];
  return clue({ name: said.name, type: said.type, found_by: 'wording', reason: said.reason }, said.weight);
}

const [ALSO_A_BANK, TRANSFER] = [terms('also_a_bank'), terms('transfer')];

function weightOfName({ name, type }: Funder, { text, channel }: Wording, direction: Direction): number {
  if (ALSO_A_BANK.in(text) && channel !== 'wire' && (TRANSFER.in(text) || /\b(?:CHECKING|SAVINGS)\b/.test(text)))
    return WEIGHTS.hint;
  // A car or home lender pays the dealer or the roofer, not its borrower.
  if (direction === 'credit') return type === 'auto' || type === 'mortgage' ? 0 : WEIGHTS.certain;
  // Funders seldom take cards, and a shop can share a name with one: Chase Auto Parts.
  const mayBeShop = !name.includes(' ') || costIn(wordsOf(text)) !== null;
  if (channel === 'card' && type !== 'collection' && mayBeShop) return WEIGHTS.hint;
  // So can a landlord or a supplier, whose entry gives it away.
  return / RENT\b/.test(text) || (type === 'mca' && /\bINVOICE\b/.test(text)) ? WEIGHTS.hint : WEIGHTS.certain;
}

const [PLATFORM_LENDING, PROCESSOR, MARKETPLACE] = [
  terms('platform_lending'),
  nameFinder('processors'),
  nameFinder('marketplaces'),
];

/** These both process payments and lend, so only a lending word makes them a lender. */
function lendingPlatform({ text, channel }: Wording, { shipped }: Registry): Lender | null {
  const words = wordsOf(text);
  const platform = channel !== 'card' && PLATFORM_LENDING.in(words) ? (PROCESSOR(words) ?? MARKETPLACE(words)) : null;
  if (!platform) return null;
  return {
    name: shipped(wordsOf(`${platform.toUpperCase()} CAPITAL`))?.name ?? `${platform} Capital`,
    type: /\b(?:LOANS?|FINANCING)\b/.test(text) ? 'term_loan' : 'mca',
    found_by: 'wording',
    reason: `Names ${platform}’s financing, not its payouts`,
  };
}

/** Money from or to a lender, as the policy would have it. */
export function debtClue(
  lender: Lender,
  direction: Direction,
  policy: RevenuePolicy,
  source: Source,
  weight: number,
): Clue {
  const { name: counterparty, type, reason } = lender;
  const isCredit = direction === 'credit';
  if (type === 'factoring' && policy.factoring_is_revenue) {
    const why = isCredit
      ? 'Invoices sold to a factor, which count as revenue'
      : 'Paid to a factor whose credits count as revenue';
    return { source, weight, tag: isCredit ? 'revenue' : 'expense', category: 'factoring', reason: why, counterparty };
  }
  if (type === 'card' && !isCredit && !policy.card_payments_are_debt)
    return { source, weight, tag: 'expense', category: 'card_payment', reason, counterparty };
  const categories = {
    collection: 'debt_settlement',
    factoring: 'factoring',
    card: isCredit ? 'financing' : 'card_payment',
  } as const;
  const category = type && type in categories ? categories[type as keyof typeof categories] : 'financing';
  return { source, weight, tag: isCredit ? 'loan_disbursement' : 'loan_payment', category, reason, lender };
}
