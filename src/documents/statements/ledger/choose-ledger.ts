import { groupBy } from '../../../common/collections.ts';
import type { Figure } from '../../tables/figures.ts';
import { directionOfDescription, opposite } from '../../values/lexicon/directions.ts';
import type { Score } from '../scorer.ts';
import { choose, DEPARTURES, faultsOfProof } from '../scorer.ts';
import type { BalanceCandidate, BalanceCandidates } from './balance-figures.ts';
import { draftPostings } from './draft-postings.ts';
import { ORDERS, type Order } from './posting-order.ts';
import { type Convention, groupsOf, isIncluded, type Posting, signedBalance, sumOfIncluded } from './postings.ts';
import {
  countBreaks,
  dailyStretches,
  type Ledger,
  ledgerOf,
  opposeUnprovenSides,
  type Stretch,
  settleByStretches,
} from './running-balances.ts';
import { likelyOpening, settleEnds } from './settle-ends.ts';
import type { SortedRows } from './sort-rows.ts';

export interface LedgerInput extends BalanceCandidates, SortedRows {
  isDebt: boolean;
}

/** One way to read a statement, and how well the statement's own arithmetic bears it out. */
export interface CandidateLedger {
  convention: Convention;
  order: Order;
  ledger: Ledger;
  opening: Figure | null;
  closing: Figure | null;
  /** Whether opening + rows = closing; null without both figures. */
  addsUp: boolean | null;
  /** How many running or daily balances do not follow from the rows. */
  breaks: number;
  /** Another reading adds up just as well. */
  ambiguous: boolean;
  /** Its directions go against most of the descriptions. */
  contradicted: boolean;
  /** How far it strays from what the page suggests. */
  departures: number;
}

const WORDS_SAMPLED = 40;

/** Tries the conventions and orders that a statement might follow, and keeps the reading that scores best. */
export function chooseLedger(input: LedgerInput): { best: CandidateLedger; tried: CandidateLedger[] } {
  const tried: CandidateLedger[] = [];
  const orders = input.rows.some((row) => row.balance && !row.aside) ? ORDERS.withBalances : ORDERS.withoutBalances;
  function* candidates(): Generator<CandidateLedger> {
    for (const [convention, departure] of conventionsFor(input)) {
      for (const [index, order] of orders.entries()) {
        const candidate = settle(input, convention, order, departure + index * DEPARTURES.laterOrder);
        tried.push(candidate);
        yield candidate;
        const isInOrder = candidate.breaks === 0 && candidate.ledger.stretches.length > 2;
        if (isInOrder || scoreOf(candidate).faults === 0) break;
      }
    }
  }
  return { best: choose(candidates(), scoreOf), tried };
}

function scoreOf({ addsUp, breaks, ledger, departures }: CandidateLedger): Score {
  return { faults: faultsOfProof({ addsUp, breaks, checks: ledger.stretches.length }), departures };
}

/** Turning every sign and every balance round adds up too, so here only the kind of account can choose. */
function conventionsFor({ rows, openings, closings, isDebt }: LedgerInput): [Convention, number][] {
  const minuses = rows.filter(({ entry }) => entry.amount?.money.mark === 'minus');
  const marksCredits = (): boolean =>
    minuses.length <= rows.length / 2 ||
    minuses.some(({ entry }) => directionOfDescription(entry.description, true) === 1);
  const minusMeans = isDebt && marksCredits() ? 1 : -1;
  const balances = [openings[0]?.figure.token, closings[0]?.figure.token, rows.find((row) => row.balance)?.balance];
  const signsDebts = balances.some((token) => token?.money.mark === 'minus');
  const { signedDebt, otherMinus, otherBalances, both } = DEPARTURES.convention;
  const conventions: [Convention, number][] = [
    [{ minusMeans, owed: isDebt }, 0],
    [{ minusMeans, owed: !isDebt }, isDebt && signsDebts ? signedDebt : otherBalances],
    [{ minusMeans: opposite(minusMeans), owed: isDebt }, otherMinus],
    [{ minusMeans: opposite(minusMeans), owed: !isDebt }, both],
  ];
  return minuses.length > 0 ? conventions : conventions.slice(0, 2);
}

function settle(input: LedgerInput, convention: Convention, order: Order, departure: number): CandidateLedger {
  const { owed } = convention;
  const postings = order.arrange(draftPostings(input.rows, convention, input.isDebt));
  const balanceOf = (candidate: BalanceCandidate | undefined): number | null =>
    candidate ? signedBalance(candidate.figure.token, owed) : null;
  const checksOf = (ledger: Ledger, opening: number | null): Stretch[] =>
    ledger.stretches.length > 0 ? ledger.stretches : dailyStretches(postings, input.dailyBalances, opening, owed);

  const start = likelyOpening(input.openings, postings, owed);
  const draft = ledgerOf(postings, balanceOf(start), owed, order.perDay);
  const isUnique = settleByStretches(checksOf(draft, balanceOf(start)));
  opposeUnprovenSides(postings);
  const { opening, closing, ambiguous } = settleEnds(input, draft, start, owed);

  const [from, to] = [balanceOf(opening), balanceOf(closing)];
  const ledger = ledgerOf(postings, from, owed, order.perDay);
  const turns = groupsOf(postings).reduce((sum, group) => sum + (group.flipped ? DEPARTURES.turn[group.basis] : 0), 0);
  const contradicted = contradictsWords(postings, input.isDebt);
  return {
    convention,
    order,
    ledger,
    opening: opening?.figure ?? null,
    closing: closing?.figure ?? null,
    addsUp: from === null || to === null ? null : from + sumOfIncluded(postings) === to,
    breaks: countBreaks(checksOf(ledger, from)),
    ambiguous: ambiguous || !isUnique,
    contradicted,
    departures: departure + turns + (contradicted ? DEPARTURES.againstDescriptions : 0),
  };
}

/** Whether "Deposit" mostly takes money out, and "Purchase" brings it in. */
function contradictsWords(postings: Posting[], isDebt: boolean): boolean {
  const agreements = postings
    .filter((posting) => isIncluded(posting) && !/credit|debit/.test(posting.row.entry.amount?.money.mark ?? ''))
    .slice(0, WORDS_SAMPLED)
    .flatMap(({ row, direction }) => {
      const hint = directionOfDescription(row.entry.description, isDebt);
      return hint ? [{ hint, agrees: hint === direction }] : [];
    });
  // One phrase may mislead on many rows, but reversed signs go against the hints of both directions.
  const sides = [...groupBy(agreements, ({ hint }) => hint).values()];
  return (
    agreements.length >= 3 && sides.every((side) => side.filter(({ agrees }) => agrees).length < 0.25 * side.length)
  );
}
