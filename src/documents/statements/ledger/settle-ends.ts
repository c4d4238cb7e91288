import type { Figure } from '../../tables/figures.ts';
import { DEPARTURES } from '../scorer.ts';
import { type BalanceCandidate, type BalanceCandidates, UNLABELLED } from './balance-figures.ts';
import {
  flip,
  type Group,
  groupsOf,
  mayBeDetails,
  netOf,
  type Posting,
  signedBalance,
  sumOfIncluded,
} from './postings.ts';
import { type Ledger, settleFreeRows } from './running-balances.ts';
import { type Change, findFix } from './search.ts';

const MAX_CHANGES = 4;
const MAX_PAIRS = 4;

export interface Ends {
  opening: BalanceCandidate | undefined;
  closing: BalanceCandidate | undefined;
  /** The rows connect them in more than one way. */
  ambiguous: boolean;
}

interface Pair {
  opening: BalanceCandidate;
  closing: BalanceCandidate;
  change: number;
}

interface GroupChange extends Change {
  subject: Group;
  action: 'flip' | 'toggle';
}

/** The opening balance to start from: one that leads to the first running balance, or else the plainest. */
export function likelyOpening(
  openings: BalanceCandidate[],
  postings: Posting[],
  owed: boolean,
): BalanceCandidate | undefined {
  const end = postings.findIndex(({ row }) => row.balance && !row.aside);
  const printed = postings[end]?.row.balance;
  const plainest = openings.find(({ cost }) => cost < UNLABELLED);
  if (!printed) return plainest;
  const balance = signedBalance(printed, owed);
  const moved = Math.abs(sumOfIncluded(postings.slice(0, end + 1)));
  return openings.find(({ figure }) => Math.abs(balance - signedBalance(figure.token, owed)) === moved) ?? plainest;
}

/** The closing balance that the last running balance leads to, or else the plainest. */
function likelyClosing(
  closings: BalanceCandidate[],
  { postings, balances }: Ledger,
  owed: boolean,
): BalanceCandidate | undefined {
  const end = postings.findLastIndex((posting) => balances.has(posting));
  const last = postings[end];
  const reached = last && (balances.get(last) ?? 0) + sumOfIncluded(postings.slice(end + 1));
  return (
    closings.find(({ figure }) => signedBalance(figure.token, owed) === reached) ??
    closings.find(({ cost }) => cost < UNLABELLED)
  );
}

/** Finds the opening and closing figures that the rows connect, changing the reading as little as it must. */
export function settleEnds(
  candidates: BalanceCandidates,
  ledger: Ledger,
  start: BalanceCandidate | undefined,
  owed: boolean,
): Ends {
  const { postings } = ledger;
  const pairs = pairsOf(candidates, owed);
  const changes = groupsOf(postings).flatMap((group) => changesTo(group, postings));
  const sum = sumOfIncluded(postings);
  const exact = pairs.find(({ change }) => change === sum);
  if (exact) {
    const guesses = changes.filter(({ subject, action }) => action === 'flip' && subject.basis === 'guess');
    return { ...exact, ambiguous: findFix(guesses, 0, 2) !== null };
  }

  const isOwn = ({ figure }: BalanceCandidate): boolean => !figure.listed || figure.line === start?.figure.line;
  const own = pairs.filter(({ opening, closing }) => isOwn(opening) && isOwn(closing)).slice(0, MAX_PAIRS);
  const settled = settleByGroups(own, changes, sum) ?? settleByRows(own[0], postings);
  return settled ?? { opening: start, closing: likelyClosing(candidates.closings, ledger, owed), ambiguous: false };
}

function pairsOf({ openings, closings }: BalanceCandidates, owed: boolean): Pair[] {
  const pairs = openings.flatMap((opening) =>
    closings
      .filter(({ figure }) => figure !== opening.figure && !standsBefore(figure, opening.figure))
      .map((closing) => ({
        opening,
        closing,
        change: signedBalance(closing.figure.token, owed) - signedBalance(opening.figure.token, owed),
      })),
  );
  return pairs.sort((a, b) => a.opening.cost + a.closing.cost - b.opening.cost - b.closing.cost);
}

/** Two figures with unknown labels could change places, along with every sign. The opening balance comes first. */
function standsBefore(closing: Figure, opening: Figure): boolean {
  const distance = closing.line.index - opening.line.index || closing.token.left - opening.token.left;
  return closing.kind === 'other' && opening.kind === 'other' && distance < 0;
}

function settleByGroups(pairs: Pair[], changes: GroupChange[], sum: number): Ends | null {
  const fixes = pairs.flatMap((pair) => {
    const fix = findFix(changes, pair.change - sum, MAX_CHANGES);
    return fix ? [{ pair, fix }] : [];
  });
  const [best] = fixes.sort((a, b) => a.fix.cost - b.fix.cost);
  if (!best) return null;
  for (const { subject, action } of best.fix.changes) {
    if (action === 'flip') flip(subject);
    else subject.included = !subject.included;
  }
  return { ...best.pair, ambiguous: best.fix.rivalled };
}

function settleByRows(pair: Pair | undefined, postings: Posting[]): Ends | null {
  if (!pair) return null;
  const isUnique = settleFreeRows({ postings, change: pair.change });
  return sumOfIncluded(postings) === pair.change ? { ...pair, ambiguous: !isUnique } : null;
}

function changesTo(group: Group, all: Posting[]): GroupChange[] {
  const sum = netOf(group.postings);
  if (!group.included)
    return [{ subject: group, action: 'toggle', delta: sum, cost: DEPARTURES.include[group.aside ?? 'stray'] }];
  if (group.postings.some(({ proven }) => proven)) return [];
  const flipping: GroupChange = { subject: group, action: 'flip', delta: -2 * sum, cost: DEPARTURES.turn[group.basis] };
  return mayBeNoRows(group, all)
    ? [flipping, { subject: group, action: 'toggle', delta: -sum, cost: DEPARTURES.exclude }]
    : [flipping];
}

/** What is plainly a transaction is never left out. Only details of a row, or a whole side table, may be. */
function mayBeNoRows(group: Group, all: Posting[]): boolean {
  const { table, postings } = group;
  if (mayBeDetails(group) || !table.sure) return true;
  const isSideTable = postings.length === table.entries.length && postings.length < all.length / 2;
  return isSideTable && !table.section?.certain;
}
