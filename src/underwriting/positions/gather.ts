import { best, groupBy, unique } from '../../ledger/collections.ts';
import { debtVerdict } from '../tagging/debt-rules.ts';
import type { Entry, Lender } from '../tagging/verdict.ts';
import { normalise } from '../tagging/words.ts';
import { areAlike, distinctiveWords, soundOf, soundsLikeLending } from './lender-names.ts';
import { isUnexplained, SMALLEST_FUNDING } from './unknown-lenders.ts';

export interface LenderRows {
  lender: Lender;
  /** Oldest first. */
  rows: Entry[];
}

/** Brings each lender's rows together, however its wires, debits and retries spell its name. */
export function gatherByLender(entries: readonly Entry[]): LenderRows[] {
  const named = groupBy(
    entries.filter(({ verdict }) => verdict.lender),
    ({ verdict }) => verdict.lender?.name,
  );
  const groups: LenderRows[] = [];
  for (const group of [...named.values()].map(describeGroup).sort((a, b) => standing(b) - standing(a))) {
    const same = isFixedName(group.lender) ? undefined : groups.find((other) => isSameLender(group, other));
    if (same) adopt(same, group.rows);
    else groups.push(group);
  }
  const strays = groupBy(entries.filter(isUnexplained), ({ wording }) => wording.party);
  for (const group of groups) {
    const spellings = spellingsOf(group);
    const words = new Set(spellings.flatMap(distinctiveWords));
    for (const [party, rows] of strays) {
      const mayBeIt =
        party.split(' ').some((word) => words.has(word)) ||
        spellings.some((name) => name.startsWith(party.slice(0, 5)));
      if (mayBeIt) adopt(group, rows.filter(belongsTo(group, spellings, words)));
    }
    group.rows.sort((a, b) => a.day - b.day);
  }
  return groups;
}

/** Payments say more of a debt's type than its funding does. */
function describeGroup(rows: Entry[]): LenderRows {
  const telling = ({ row, verdict }: Entry): number => (verdict.lender?.type ? 2 : 0) + (row.amount < 0 ? 1 : 0);
  return { lender: best(rows, telling)?.verdict.lender as Lender, rows };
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
  if (isNameless(name)) return !bothPaid && ours === theirs && isNameless(normalise(other.lender.name));
  return spellingsOf(other).some((spelling) => areAlike(name, spelling, !bothPaid));
}

function belongsTo(
  group: LenderRows,
  spellings: readonly string[],
  words: ReadonlySet<string>,
): (entry: Entry) => boolean {
  const amounts = new Set(group.rows.map(({ row }) => row.amount));
  const awaitsPayments = !hasPayments(group);
  const fundedOn = group.rows[0]?.day ?? 0;
  return ({ row: { amount }, wording, verdict, day }) => {
    if (!verdict.fallback) return false;
    if (amount < 0 && amounts.has(amount) && wording.party.split(' ').some((word) => words.has(word))) return true;
    const lends = soundsLikeLending(wording);
    if (!spellings.some((name) => areAlike(name, wording.party, lends))) return false;
    // A registered funder may share a word with anyone: Everest, Velocity, Ford.
    const isPlainlyIt =
      lends || spellings.includes(wording.party) || (!isFixedName(group.lender) && soundOf(wording) !== 'trade');
    if (amount > 0) return isPlainlyIt && amount >= SMALLEST_FUNDING;
    return isPlainlyIt && (lends || (awaitsPayments && day >= fundedOn) || wording.channel === 'wire');
  };
}

function adopt({ lender, rows }: LenderRows, newcomers: readonly Entry[]): void {
  for (const entry of newcomers) {
    const isCredit = entry.row.amount > 0;
    const reason = `${isCredit ? 'From' : 'To'} ${lender.name}, a lender in this Book`;
    entry.verdict = { ...debtVerdict(lender, isCredit ? 'credit' : 'debit'), reason };
    rows.push(entry);
  }
}
