import { best, groupBy, unique } from '../../common/collections.ts';
import { normalise } from '../rulebook/words.ts';
import { verdictOn } from '../tagging/decide.ts';
import type { Entry, Lender } from '../tagging/entry.ts';
import { areAlike, distinctiveWords } from '../tagging/lender-names.ts';

export interface LenderRows {
  lender: Lender;
  /** Oldest first. */
  rows: Entry[];
}

/** Brings each lender's rows together, however its wires, debits and retries spell its name. */
export function gatherByLender(entries: readonly Entry[]): LenderRows[] {
  const named = groupBy(
    entries.filter((entry) => verdictOn(entry).lender),
    (entry) => verdictOn(entry).lender?.name,
  );
  const groups: LenderRows[] = [];
  for (const group of [...named.values()].map(describeGroup).sort((a, b) => standing(b) - standing(a))) {
    const same = groups.find(
      (other) =>
        (!isFixedName(group.lender) && isSameLender(group, other)) ||
        takesOver(group, other) ||
        takesOver(other, group),
    );
    if (same) same.rows = [...same.rows, ...group.rows].sort((a, b) => a.day - b.day);
    else groups.push(group);
  }
  return groups;
}

/** Payments say more of a debt's type than its funding does. */
function describeGroup(rows: Entry[]): LenderRows {
  const telling = (entry: Entry): number => (verdictOn(entry).lender?.type ? 2 : 0) + (entry.row.amount < 0 ? 1 : 0);
  return { lender: verdictOn(best(rows, telling) as Entry).lender as Lender, rows };
}

function isFixedName({ found_by }: Lender): boolean {
  return found_by === 'registry' || found_by === 'saved_rule';
}

/** The name that others give way to: the registry's, and then the one on the most rows. */
function standing({ lender, rows }: LenderRows): number {
  return rows.length + (isFixedName(lender) ? 1e9 : 0);
}

function spellingsOf({ lender, rows }: LenderRows): string[] {
  return unique([normalise(lender.name), ...rows.map(({ wording }) => wording.party)]).filter(Boolean);
}

function hasPayments({ rows }: LenderRows): boolean {
  return rows.some(({ row }) => row.amount < 0);
}

/** Two names that are both being paid are two lenders, unless they are the same but for words such as LOAN. */
function isSameLender(group: LenderRows, other: LenderRows): boolean {
  const [ours, theirs] = [group.lender.type, other.lender.type];
  const bothPaid = hasPayments(group) && hasPayments(other);
  if (bothPaid && ours && theirs && ours !== theirs) return false;
  const name = normalise(group.lender.name);
  const isNameless = (text: string): boolean => distinctiveWords(text).length === 0;
  if (isNameless(name) || isNameless(normalise(other.lender.name)))
    return !bothPaid && ours !== null && ours === theirs;
  return spellingsOf(other).some((spelling) => areAlike(name, spelling, !bothPaid));
}

const HANDOVER_DAYS = 9;
const FEWEST_HANDED_OVER = 3;

/** A debt passes to a new servicer: the same odd sum stops under one name as it begins under another, with no new money. */
function takesOver({ rows: next }: LenderRows, { rows: earlier }: LenderRows): boolean {
  const [before, after] = [earlier.slice(-FEWEST_HANDED_OVER), next.slice(0, FEWEST_HANDED_OVER)];
  const [last, first] = [before.at(-1), after[0]] as [Entry, Entry];
  const { amount } = last.row;
  const isSameSum = [...before, ...after].filter(({ row }) => row.amount === amount).length === 2 * FEWEST_HANDED_OVER;
  return isSameSum && amount < 0 && amount % 100 !== 0 && first.day > last.day && first.day - last.day <= HANDOVER_DAYS;
}
