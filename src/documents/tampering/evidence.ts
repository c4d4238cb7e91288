import { groupBy } from '../../common/collections.ts';
import type { Severity, Signal } from '../facts/signals.ts';
import type { Box } from '../facts/source.ts';
import { parseMoney } from '../values/money.ts';

const AMOUNT = /(?<![\d.,/])\d[\d,.']*[.,]\d\d(?![\d%/]|[.,]\d)/;
const MAX_OF_ONE_KIND = 12;
const SEVERITY_ORDER: Severity[] = ['high', 'medium', 'low'];

/** Whether the text holds an amount of money other than zero. */
export function holdsAmount(text: string): boolean {
  return centsIn(text) > 0;
}

/** The size of the first amount in the text, or 0. */
export function centsIn(text: string): number {
  const digits = AMOUNT.exec(text)?.[0];
  return (digits && parseMoney(digits, { decimalComma: true, blurred: true })?.magnitude) || 0;
}

export function quoted(text: string): string {
  return `“${text.length > 120 ? `${[...text].slice(0, 119).join('')}…` : text}”`;
}

export function overlapWidth(a: Box, b: Box): number {
  return Math.min(a[2], b[2]) - Math.max(a[0], b[0]);
}

export function overlapHeight(a: Box, b: Box): number {
  return Math.min(a[3], b[3]) - Math.max(a[1], b[1]);
}

/** Whether `other` lies across the text in `box`, and does not merely graze it. */
export function liesAcross(box: Box, other: Box): boolean {
  return overlapHeight(box, other) >= 0.55 * (box[3] - box[1]) && overlapWidth(box, other) >= 2;
}

/** The largest group of items that share a key; of equals, the first. */
export function largestGroup<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  let largest: Item[] = [];
  for (const group of groupBy(items, keyOf).values()) if (group.length > largest.length) largest = group;
  return largest;
}

export function bySeverity(a: Signal, b: Signal): number {
  return SEVERITY_ORDER.indexOf(a.severity) - SEVERITY_ORDER.indexOf(b.severity);
}

/** The most serious first. One edit can change hundreds of balances, so each kind is cut short and says so. */
export function shortlist(signals: Signal[]): Signal[] {
  const kinds = groupBy(signals.toSorted(bySeverity), (signal) => signal.code);
  return [...kinds.values()]
    .flatMap((kind) => {
      const left = kind.length - MAX_OF_ONE_KIND;
      const shown = kind.slice(0, MAX_OF_ONE_KIND);
      return shown.map((signal, index) =>
        index === 0 && left > 0
          ? { ...signal, evidence: `${signal.evidence} ${left} more like it are not listed.` }
          : signal,
      );
    })
    .sort(bySeverity);
}
