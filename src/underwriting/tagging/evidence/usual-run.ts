import { total } from '../../../common/arithmetic.ts';
import { groupBy, unique } from '../../../common/collections.ts';
import { DAYS_A_MONTH } from '../../cadence.ts';
import { costIn, terms } from '../../rulebook/lists.ts';
import { TRADES } from '../../rulebook/word-rules.ts';
import { wordsOf } from '../../rulebook/words.ts';
import type { Category } from '../../schema/tags.ts';
import { leansTo, verdictOn } from '../decide.ts';
import { addClue, type Clue, type Entry, hasNothingAsWeighty, WEIGHTS } from '../entry.ts';
import { soundOf } from '../lender-names.ts';
import type { Stream } from '../streams.ts';
import { type Context, isRound } from './context.ts';
import { isPerson } from './related-parties.ts';

// Revenue is earned: by payers who come back, and by deposits like the business's others.

const REPEAT_PAYMENTS = 3;
const REGULAR_PAYMENTS = 6;
/** A payment this many times a payer's others is not vouched for by them. */
const TIMES_A_PAYERS_USUAL = 5;

/** Many payments that all differ put these in doubt, whatever the words say. */
const SELDOM_VARY: readonly Category[] = [
  'financing',
  'personal_income',
  'asset_sale',
  'insurance_payout',
  'grant_or_gift',
];

export function weighRepeatPayers({ streams }: Context): void {
  for (const stream of streams.named('credit')) {
    const credits = stream.entries.filter(
      (entry) =>
        entry.onDepositAccount &&
        !entry.pair &&
        (hasNothingAsWeighty(entry, WEIGHTS.certain) ||
          leansTo(entry, 'revenue') ||
          SELDOM_VARY.includes(verdictOn(entry).category)),
    );
    if (unique(credits.map(({ day }) => day)).length < REPEAT_PAYMENTS) continue;
    const [first] = credits as [Entry];
    const varies =
      unique(credits.map(({ row }) => row.amount)).length >= 0.8 * credits.length &&
      !credits.every((entry) => isRound(entry, 100));
    // Wages, benefits, an owner's help and a lender's draws all come back too, but in equal or round sums.
    const isContested = credits.some(({ clues }) =>
      clues.some(({ tag, weight }) => tag !== 'revenue' && weight > WEIGHTS.hint),
    );
    const mayBeCapital =
      credits.every((entry) => isRound(entry)) && (isCapitalist(stream) || soundOf(first.wording) !== null);
    const isSupplier =
      leansTo(first, 'refund') && first.clues.some(({ source, category }) => source === 'party' && !category);
    if (isSupplier || (!varies && (isContested || mayBeCapital))) continue;
    const usual = usualAmong(credits);
    addClue(
      credits.filter((entry) => entry.row.amount <= TIMES_A_PAYERS_USUAL * usual(entry)),
      {
        source: 'cadence',
        tag: 'revenue',
        weight: credits.length >= REGULAR_PAYMENTS ? WEIGHTS.strong : WEIGHTS.likely,
        reason: `One of ${credits.length} payments from this payer`,
      },
    );
  }
}

const HOLDING_COMPANY = terms('holding_company');

/** People and holding companies put money into a business more often than they buy much from it. */
function isCapitalist(stream: Stream): boolean {
  return isPerson(stream) || HOLDING_COMPANY.in(stream.party);
}

/** The amount that the other rows stay within, but for a few: a tenth, or up to three that may be as odd. */
function usualAmong(entries: readonly Entry[]): (entry: Entry) => number {
  const amounts = entries.map(({ row }) => row.amount).sort((a, b) => a - b);
  const few = Math.max(Math.floor(amounts.length / 10), Math.min(3, Math.floor(amounts.length / 4)), 1);
  const index = amounts.length - 1 - few;
  return ({ row }) => (row.amount > (amounts[index] ?? 0) ? amounts[index] : amounts[index + 1]) ?? row.amount;
}

/** A deposit is large, or huge, if it is so many times the usual one and such a share of the other months' revenue. */
const SIZES = [
  { times: 3, shareOfMonth: 0.75, weight: WEIGHTS.probable },
  { times: 3, shareOfMonth: 0.12, weight: WEIGHTS.presumed },
  { times: 2, shareOfMonth: 0.35, weight: WEIGHTS.presumed },
];
/** Fewer sales than this make no usual run to compare with. */
const FEWEST_SALES = { forSizes: 4, forRails: 8 };
const FEWEST_ON_A_RAIL = 3;
/** In cents. */
const SMALLEST_QUESTION = 2_500;
const INVOICED_SHARE = 0.25;

type Rail = 'platform' | 'deposit' | 'peer' | 'wire' | 'named' | 'unnamed';

function railOf(entry: Entry): Rail {
  const { category } = verdictOn(entry);
  const { channel, party, fromSelf } = entry.wording;
  if (category === 'card_sales' || category === 'marketplace') return 'platform';
  if (category === 'deposit' || category === 'cash') return 'deposit';
  if (channel === 'peer' || channel === 'wire') return channel;
  return party === '' && !fromSelf ? 'unnamed' : 'named';
}

/** Sets each credit that is taken for a sale beside the business's other sales. */
export function weighAgainstUsualRun({ entries, streams, trades, firstDay, lastDay }: Context): void {
  const sales = entries.filter((entry) => entry.onDepositAccount && leansTo(entry, 'revenue'));
  const amountOf = (rows: readonly Entry[]): number => total(rows.map(({ row }) => row.amount));
  const [revenue, usual, months] = [
    amountOf(sales),
    usualAmong(sales),
    Math.max(1, (lastDay - firstDay + 1) / DAYS_A_MONTH),
  ];
  const rails = groupBy(sales, railOf);
  const invoiced = amountOf(
    (['named', 'wire', 'deposit'] as const)
      .flatMap((rail) => rails.get(rail) ?? [])
      .filter((entry) => !isRound(entry, 10_000)),
  );
  const hasLargeJobs = trades.some((trade) => TRADES[trade]?.large_jobs);

  for (const [rail, own] of rails) {
    // A wire needs explaining in any Book.
    if (rail !== 'wire' && sales.length < FEWEST_SALES.forSizes) continue;
    const usualOnRail = usualAmong(own);
    for (const entry of own) {
      const { amount } = entry.row;
      if (entry.pair || amount < SMALLEST_QUESTION) continue;
      const share = amount / ((revenue - amount) / months);
      const size = SIZES.find(({ times, shareOfMonth }) => amount >= times * usual(entry) && share >= shareOfMonth);
      const others = own.length - (streams.of(entry)?.entries.length ?? 1);
      const isRare = rail !== 'deposit' && rail !== 'platform' && others < FEWEST_ON_A_RAIL;
      const isStranger = (rail === 'wire' || sales.length >= FEWEST_SALES.forRails) && (rail === 'unnamed' || isRare);
      const standsOut = rail === 'peer' && isRound(entry) && amount >= 3 * usualOnRail(entry) && share >= 0.02;
      if (!size && !isStranger && !standsOut) continue;

      const against = { tag: likeliestOther(entry, lastDay), isSuspicion: true };
      const clues: Clue[] = [
        size
          ? {
              ...against,
              source: 'size',
              weight: size.weight,
              reason: `It is ${Math.round(amount / usual(entry))} times as large as this business’s usual deposits`,
            }
          : { ...against, source: 'size', weight: WEIGHTS.hint, reason: 'The business is seldom paid this way' },
      ];
      if (isRound(entry) && amount >= 100_000) {
        const stream = streams.of(entry);
        const isOutOfCharacter =
          rail === 'wire' && !hasLargeJobs && isRound(entry, 100_000) && !costIn(wordsOf(entry.wording.party));
        const isFaceless =
          rail !== 'deposit' && rail !== 'platform' && (!stream || isCapitalist(stream) || isOutOfCharacter);
        const decides = Boolean(size) && isFaceless;
        clues.push({
          ...against,
          source: 'amount',
          weight: decides ? WEIGHTS.likely : WEIGHTS.hint,
          isSuspicion: !decides,
          reason: 'A large round sum, with no mention of a sale',
        });
      } else if (!isRound(entry, 10_000) && invoiced - amount >= INVOICED_SHARE * (revenue - amount))
        clues.push({
          source: 'amount',
          tag: 'revenue',
          weight: WEIGHTS.hint,
          reason: 'A non-round sum, like this business’s other invoices',
        });
      if (hasLargeJobs)
        clues.push({
          source: 'trade',
          tag: 'revenue',
          weight: WEIGHTS.hint,
          reason: 'This trade is paid for large jobs',
        });
      for (const clue of clues) addClue([entry], clue);
    }
  }
}

/** Money that came in the last days may be a loan whose payments are still to begin. */
const UNPAID_LOAN_DAYS = 7;

function likeliestOther({ clues, day, wording }: Entry, lastDay: number): Clue['tag'] {
  const other = clues.filter(({ tag }) => tag !== 'revenue').sort((a, b) => b.weight - a.weight)[0];
  if (other) return other.tag;
  return wording.channel === 'wire' && lastDay - day <= UNPAID_LOAN_DAYS ? 'loan_disbursement' : 'owner_contribution';
}
