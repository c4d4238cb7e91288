import type { StatementFacts } from '../facts/statement-facts.ts';

// Every choice between two readings of a statement is made here: its signs, its layout, OCR's digits, a model's
// transcript. The lowest score wins, and any fault in the arithmetic outweighs any departure from the page.

/** What the printed figures hold against a reading. */
export const FAULTS = {
  missesClosingBalance: 100,
  /** For the first running or daily balance that does not follow, and for all of them together. */
  firstBreak: 20,
  allBroken: 100,
  /** A total or a count. */
  otherGap: 20,
  /** A reading with nothing to check is no better than one that fails its checks. */
  nothingToCheck: 100,
  /** Balances that differ, and not one row between them. */
  noRows: 200,
  unreadPage: 200,
};

/** How unlikely it is that the page means something other than it seems to. */
export const DEPARTURES = {
  /** Turning a group of rows round, by what gave them their direction. */
  turn: { mark: 4, column: 4, heading: 3, contrast: 2, words: 2, guess: 0.5 },
  /** Turning one row that has no sign. */
  turnRow: { hinted: 3, unhinted: 1 },
  /** Counting lines that were set aside, by the reason. */
  include: { repeat: 1, stray: 1, memo: 2, summary: 2 },
  exclude: 3,
  /** A card that prints its debt with a minus is common; the other conventions are rare. */
  convention: { signedDebt: 1, otherMinus: 4, otherBalances: 7, both: 8 },
  againstDescriptions: 12,
  laterOrder: 0.1,
  /** For each assumption about the layout that is set aside. */
  relaxedAssumption: 0.1,
  /** For each thing that a layout leaves unproven or unread. */
  doubt: 2,
};

/** A faultless reading that departs less than this ends the search. */
const PLAIN = 2;

export interface Score {
  faults: number;
  departures: number;
}

/** What a reading's own arithmetic shows. */
export interface Proof {
  /** Whether opening + rows = closing; null without both. */
  addsUp: boolean | null;
  /** How many running or daily balances were checked, and how many of them do not follow. */
  checks: number;
  breaks: number;
}

/** The first of the best. Candidates are asked for one by one, so that a plain statement is read once. */
export function choose<Candidate>(
  candidates: Iterable<Candidate>,
  scoreOf: (candidate: Candidate) => Score,
): Candidate {
  let winner: { candidate: Candidate; total: number } | undefined;
  for (const candidate of candidates) {
    const { faults, departures } = scoreOf(candidate);
    if (!winner || faults + departures < winner.total) winner = { candidate, total: faults + departures };
    if (faults === 0 && departures < PLAIN) break;
  }
  if (!winner) throw new RangeError('There is no reading to choose from');
  return winner.candidate;
}

export function faultsOfProof({ addsUp, checks, breaks }: Proof): number {
  const broken = breaks > 0 ? FAULTS.firstBreak + (FAULTS.allBroken * breaks) / Math.max(breaks, checks) : 0;
  return (addsUp === false ? FAULTS.missesClosingBalance : 0) + broken;
}

export function scoreOf(statements: StatementFacts[]): Score {
  return {
    faults: faultsOf(statements),
    departures: DEPARTURES.doubt * statements.flatMap(({ doubts }) => doubts).length,
  };
}

/** The faults of all that was read from some pages. No reading can supply a missing page, so that is none. */
export function faultsOf(statements: StatementFacts[]): number {
  if (statements.length === 0) return Infinity;
  let faults = 0;
  for (const statement of statements) {
    const { reconciled, rows, gaps } = statement;
    const otherGaps = gaps.filter(({ check }) => check !== 'running_balance' && check !== 'missing_page');
    faults += faultsOfProof(proofOf(statement)) + FAULTS.otherGap * otherGaps.length;
    if (reconciled === null) faults += FAULTS.nothingToCheck;
    if (reconciled === false && rows.length === 0) faults += FAULTS.noRows;
  }
  return faults;
}

export function proofOf({ opening_balance, rows, reconciled }: StatementFacts): Proof {
  const proof = { addsUp: reconciled, checks: 0, breaks: 0 };
  let running: number | null = opening_balance;
  for (const { amount, balance } of rows) {
    if (running !== null && balance !== null) {
      proof.checks++;
      if (running + amount !== balance) proof.breaks++;
    }
    running = balance ?? (running === null ? null : running + amount);
  }
  return proof;
}
