import type { Figure } from '../layout/figures.ts';
import { directionOfDescription } from '../vocabulary/directions.ts';
import { type BalanceCandidates, type Candidate, UNLABELLED } from './balance-figures.ts';
import {
  amountOf,
  type Basis,
  type Convention,
  draftPostings,
  flip,
  type Group,
  groupsOf,
  type Posting,
  type Row,
  signedBalance,
} from './postings.ts';
import type { DailyBalance } from './rows.ts';
import {
  countBreaks,
  dailyStretches,
  type Ledger,
  ledgerOf,
  postingOrders,
  settleByStretches,
  settleFreeRows,
  sumOfIncluded,
} from './running-balances.ts';
import { type Change, type Fix, findFix } from './search.ts';

export interface Material extends BalanceCandidates {
  rows: Row[];
  dailyBalances: DailyBalance[];
  isDebt: boolean;
}

/** One way to read a statement, and how well the statement's own arithmetic bears it out. */
export interface Reading {
  convention: Convention;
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
  cost: number;
}

const FLIP_COST: Record<Basis, number> = { mark: 4, column: 4, heading: 3, contrast: 2, words: 2, guess: 0.5 };
const INCLUDE_COST = { repeat: 1, stray: 1, memo: 2, summary: 2 };
const CONTRADICTION_COST = 12;
const MAX_CHANGES = 4;

/** Tries the conventions and orders that a statement might follow, and keeps the reading that adds up best. */
export function chooseReading(material: Material): { best: Reading; tried: Reading[] } {
  const tried: Reading[] = [];
  for (const [convention, cost] of conventionsFor(material)) {
    for (const reading of readingsUnder(material, convention)) {
      reading.cost += cost;
      tried.push(reading);
      if (faultsOf(reading) === 0) break;
    }
    if (tried.some((reading) => faultsOf(reading) === 0 && reading.cost < 2)) break;
  }
  const best = tried.reduce((a, b) => (faultsOf(b) + b.cost < faultsOf(a) + a.cost ? b : a));
  return { best, tried };
}

function faultsOf({ addsUp, breaks, ledger }: Reading): number {
  const shareBroken = breaks / Math.max(breaks, ledger.stretches.length, 1);
  return (addsUp === false ? 100 : 0) + (breaks > 0 ? 20 + 100 * shareBroken : 0);
}

/** Turning every sign and every balance round adds up too, so here only the kind of account can choose. */
function conventionsFor({ rows, isDebt }: Material): [Convention, number][] {
  const minusShare = rows.filter(({ entry }) => entry.amount?.money.mark === 'minus').length / Math.max(rows.length, 1);
  const paymentsAreMinus = rows.some(
    ({ entry }) => entry.amount?.money.mark === 'minus' && directionOfDescription(entry.description, true) === 1,
  );
  const likely = isDebt && (minusShare <= 0.5 || paymentsAreMinus) ? 1 : -1;
  const conventions: [Convention, number][] = [
    [{ minusMeans: likely, owed: isDebt }, 0],
    [{ minusMeans: likely, owed: !isDebt }, isDebt ? 1 : 7],
    [{ minusMeans: likely === 1 ? -1 : 1, owed: isDebt }, 4],
    [{ minusMeans: likely === 1 ? -1 : 1, owed: !isDebt }, 8],
  ];
  return minusShare > 0 ? conventions : conventions.slice(0, 2);
}

/** Whether "Deposit" mostly takes money out, and "Purchase" brings it in. */
function contradictsWords(postings: Posting[], isDebt: boolean): boolean {
  const sample = postings.filter(({ group }) => group.included).slice(0, 40);
  const hints = sample.flatMap(({ row, direction }) => {
    const hint = directionOfDescription(row.entry.description, isDebt);
    return hint ? [hint === direction] : [];
  });
  return hints.length >= 3 && hints.filter(Boolean).length < 0.25 * hints.length;
}

function* readingsUnder(material: Material, convention: Convention): Generator<Reading> {
  const draft = (): Posting[][] => postingOrders(draftPostings(material.rows, convention, material.isDebt));
  let orders = draft();
  const count = orders.length;
  for (const perDay of count > 1 ? [false, true] : [false]) {
    for (let index = perDay ? 2 : 0; index < count; index++) {
      const reading = settle(material, convention, orders[index] ?? [], perDay);
      reading.cost += index * 0.1 + (perDay ? 0.5 : 0);
      yield reading;
      if (reading.breaks === 0 && reading.ledger.stretches.length > 2) return;
      orders = draft();
    }
  }
}

function settle(material: Material, convention: Convention, postings: Posting[], perDay: boolean): Reading {
  const { owed } = convention;
  const balanceOf = (candidate: Candidate | undefined): number | null =>
    candidate ? signedBalance(candidate.figure.token, owed) : null;
  const likelyOpening = openingBeforeFirstBalance(material, postings, owed);
  const first = ledgerOf(postings, balanceOf(likelyOpening), owed, perDay);
  const daily = (opening: number | null): Ledger['stretches'] =>
    dailyStretches(postings, material.dailyBalances, opening, owed);
  const isUnique = settleByStretches(first.stretches.length > 0 ? first.stretches : daily(balanceOf(likelyOpening)));

  const ends = settleEnds(material, postings, owed, first.balances.size > 0, likelyOpening);
  const opening = ends.opening ?? likelyOpening;
  const closing = ends.closing ?? closingAfterLastBalance(material, first, owed);
  const ledger = ledgerOf(postings, balanceOf(opening), owed, perDay);
  const [from, to] = [balanceOf(opening), balanceOf(closing)];
  const flipCost = groupsOf(postings).reduce((sum, group) => sum + (group.flipped ? FLIP_COST[group.basis] : 0), 0);
  const contradicted = contradictsWords(postings, material.isDebt);
  return {
    convention,
    ledger,
    opening: opening?.figure ?? null,
    closing: closing?.figure ?? null,
    addsUp: from === null || to === null ? null : from + sumOfIncluded(postings) === to,
    breaks: countBreaks(ledger.stretches.length > 0 ? ledger.stretches : daily(from)),
    ambiguous: !isUnique || ends.ambiguous,
    contradicted,
    cost: flipCost + (contradicted ? CONTRADICTION_COST : 0),
  };
}

/** The opening balance to start from: one that leads to the first running balance, or else the plainest. */
function openingBeforeFirstBalance({ openings }: Material, postings: Posting[], owed: boolean): Candidate | undefined {
  const end = postings.findIndex(({ row }) => row.balance);
  const last = postings[end];
  const plainest = openings.find(({ cost }) => cost < UNLABELLED);
  if (!last?.row.balance) return plainest;
  const balance = signedBalance(last.row.balance, owed);
  const moved = Math.abs(sumOfIncluded(postings.slice(0, end + 1)));
  return openings.find(({ figure }) => Math.abs(balance - signedBalance(figure.token, owed)) === moved) ?? plainest;
}

function closingAfterLastBalance(
  { closings }: Material,
  { postings, balances }: Ledger,
  owed: boolean,
): Candidate | undefined {
  const end = postings.findLastIndex((posting) => balances.has(posting));
  const last = postings[end];
  const reached = last && (balances.get(last) ?? 0) + sumOfIncluded(postings.slice(end + 1));
  const plain = closings.filter(({ cost }) => cost < UNLABELLED);
  return closings.find(({ figure }) => signedBalance(figure.token, owed) === reached) ?? plain[0];
}

interface GroupChange extends Change {
  subject: Group;
  action: 'flip' | 'toggle';
}

interface Ends {
  opening?: Candidate;
  closing?: Candidate;
  ambiguous: boolean;
}

/** Finds the opening and closing figures that the rows connect, changing the reading as little as it must. */
function settleEnds(
  { openings, closings }: Material,
  postings: Posting[],
  owed: boolean,
  hasRunning: boolean,
  start: Candidate | undefined,
): Ends {
  const sum = sumOfIncluded(postings);
  const pairs = openings
    .flatMap((opening) =>
      closings.filter(({ figure }) => figure !== opening.figure).map((closing) => ({ opening, closing })),
    )
    .map((pair) => ({
      ...pair,
      change: signedBalance(pair.closing.figure.token, owed) - signedBalance(pair.opening.figure.token, owed),
    }))
    .sort((a, b) => a.opening.cost + a.closing.cost - b.opening.cost - b.closing.cost);
  const changes = groupsOf(postings).flatMap(changesTo);
  const exact = pairs.find(({ change }) => change === sum);
  if (exact) {
    const guessed = changes.filter(({ subject, action }) => action === 'flip' && subject.basis === 'guess');
    return { ...exact, ambiguous: findFix(guessed, 0, 2) !== null };
  }

  const isOwn = ({ figure }: Candidate): boolean => !figure.listed || figure.line === start?.figure.line;
  const likely = pairs.filter(({ opening, closing }) => isOwn(opening) && isOwn(closing)).slice(0, 4);
  let best: { pair: (typeof pairs)[number]; fix: Fix<GroupChange> } | undefined;
  for (const pair of likely) {
    const fix = findFix(changes, pair.change - sum, MAX_CHANGES);
    if (fix && fix.cost < (best?.fix.cost ?? Infinity)) best = { pair, fix };
  }
  if (best) {
    for (const { subject, action } of best.fix.changes) {
      if (action === 'flip') flip(subject);
      else subject.included = !subject.included;
    }
    return { ...best.pair, ambiguous: best.fix.rivalled };
  }
  const [plainest] = likely;
  if (!plainest) return { ambiguous: false };
  const ambiguous = !settleFreeRows({ postings, change: plainest.change });
  const isVague = Math.max(plainest.opening.cost, plainest.closing.cost) >= UNLABELLED;
  const addsUp = sumOfIncluded(postings) === plainest.change;
  return addsUp || !(hasRunning || isVague) ? { ...plainest, ambiguous } : { ambiguous };
}

/** A row that is plainly a transaction is never left out; only those set aside, or without a date, may move. */
function changesTo(group: Group): GroupChange[] {
  const sum = group.postings.reduce((total, posting) => total + amountOf(posting), 0);
  if (!group.included)
    return [{ subject: group, action: 'toggle', delta: sum, cost: INCLUDE_COST[group.aside ?? 'stray'] }];
  if (group.postings.some(({ proven }) => proven)) return [];
  const changes: GroupChange[] = [{ subject: group, action: 'flip', delta: -2 * sum, cost: FLIP_COST[group.basis] }];
  const mayBeOther =
    group.undated || !group.table.sure || group.table.role === 'checks' || !group.table.section?.certain;
  if (mayBeOther) changes.push({ subject: group, action: 'toggle', delta: -sum, cost: 3 });
  return changes;
}
