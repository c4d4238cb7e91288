import { type Cents, cents, formatMoney } from '../../../../ledger/money.ts';
import { type Agree, type Entry, gapIn } from './column.ts';

/** A line that no total has taken in yet. */
interface Term {
  entry: Entry;
  amount: Cents;
  /** Its place among the lines. */
  index: number;
  /** It fits nothing above it. That is no gap if a later total shows it to be the only line of its section. */
  misfit?: string;
}

/** Past this many lines, trying every choice of signs would prove anything. */
const MAX_SIGNED_TERMS = 6;
/** How far back a total without a heading is looked for. */
const MAX_RUN = 150;
/** A report that fails this often is not worth more search. */
const MAX_FAILURES = 20;
const DEDUCTION =
  /^less\b|\b(?:returns|discounts|allowances?|accumulated|ending|closing|draws?|drawings|distributions)\b/;

/**
 * Holds each total against the lines above it. `isResult` names the totals, such as net income, that must follow from
 * earlier ones.
 */
export function checkSubtotals(
  entries: readonly Entry[],
  isResult: (wording: string) => boolean,
  agree: Agree,
): { gaps: string[]; proven: Set<Entry> } {
  const gaps: string[] = [];
  const proven = new Set<Entry>();
  const open: Term[] = [];
  for (const [index, entry] of entries.entries()) {
    if (!entry.figure) continue;
    const term: Term = { entry, index, amount: entry.figure.amount };
    if (entry.role === 'total') {
      if (gaps.length + open.filter(({ misfit }) => misfit).length > MAX_FAILURES) break;
      const section = isResult(entry.wording) ? [] : sectionOf(term, entries, open);
      const runs = section.length > 0 ? [section] : open.slice(-MAX_RUN).map((_, count) => open.slice(-count - 1));
      const parts = runs.find((run) => makeUp(run, term, agree));
      if (parts) {
        for (const each of [...parts, term]) proven.add(each.entry);
        gaps.push(...(parts[0]?.misfit ? [parts[0].misfit] : []));
      } else if (section.length > 0) {
        gaps.push(gapIn(entry.label, term.amount, 'its lines add up to', sum(section)));
      } else if (open.at(-1)?.entry.role === 'item' || (open.length > 1 && isResult(entry.wording))) {
        term.misfit = `“${entry.label}” is ${formatMoney(term.amount)}, which does not follow from the lines above it.`;
      }
      open.length -= (parts ?? section).length;
    }
    open.push(term);
  }
  return { gaps: [...gaps, ...open.flatMap(({ misfit }) => misfit ?? [])], proven };
}

/** "Total Payroll" closes the heading "Payroll", which may have an amount of its own. */
function sectionOf(total: Term, entries: readonly Entry[], open: Term[]): Term[] {
  const nameOf = ({ wording }: Entry): string => wording.replace(/^(?:total|less|plus) | total$/, '');
  const name = nameOf(total.entry);
  const above = entries.slice(0, total.index);
  const closed = above.findLastIndex((entry) => entry.role === 'total' && nameOf(entry) === name);
  const start = above.findIndex((entry, index) => index > closed && entry.role === 'heading' && nameOf(entry) === name);
  const isNested = above.some((entry, index) => index > start && entry.role === 'heading' && nameOf(entry) === name);
  return start < 0 || isNested ? [] : open.filter(({ index }) => index > start);
}

function makeUp(terms: Term[], total: Term, agree: Agree): boolean {
  const fits = (amount: number): boolean => agree(amount, total.amount, terms.length);
  const [first, ...rest] = terms;
  if (!first) return false;
  const signedByWord = terms.map((term) => (DEDUCTION.test(term.entry.wording) ? deducted(term) : term));
  const sums: number[] = [sum(terms), sum(signedByWord), first.amount - sum(rest)];
  if (terms.length <= MAX_RUN) sums.push(sum(withoutGroups(terms, agree)));
  if (terms.length <= MAX_SIGNED_TERMS) {
    sums.push(...rest.reduce((all, { amount }) => all.flatMap((one) => [one + amount, one - amount]), [+first.amount]));
  }
  // A loss, or a total of costs, may be printed without its sign.
  return sums.some((amount) => fits(amount) || fits(-amount));
}

/** Some programs print a group's total above its lines. */
function withoutGroups(terms: Term[], agree: Agree): Term[] {
  return terms.filter((term, index) => {
    let under = 0;
    return !terms.slice(index + 1).some(({ amount }, count) => {
      under += amount;
      return agree(under, term.amount, count + 1);
    });
  });
}

function deducted(term: Term): Term {
  return { ...term, amount: cents(-Math.abs(term.amount)) };
}

function sum(terms: Term[]): Cents {
  return cents(terms.reduce((total, { amount }) => total + amount, 0));
}
