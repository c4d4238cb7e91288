import type { BookData, Transaction } from '../../api/types.ts';
import { signalsOn } from './row-places.ts';

/** Which rows to show. It is also the page's query string, so every value is text. All the given ones must hold. */
export type RowFilter = {
  /** Words, or an amount. */
  q?: string;
  /** A headline metric: the rows that it rests on.  */
  metric?: string;
  /** YYYY, YYYY-MM or a whole date. */
  period?: string;
  /** The first and last day. */
  from?: string;
  to?: string;
  category?: string;
  account?: string;
  statement?: string;
  tag?: string;
  direction?: string;
  counterparty?: string;
  position?: string;
  /** A key of `ROW_KINDS`. */
  only?: string;
  /** A red flag, as `flagKey` names it. */
  flag?: string;
  /** The id of an open question. */
  question?: string;
  /** A factor or card issuer in `other_financing`. */
  financing?: string;
  /** Separated by commas. */
  ids?: string;
};

export const ROW_KINDS: Record<string, { label: string; holds(row: Transaction, data: BookData): boolean }> = {
  doubtful: { label: 'Doubtful tags', holds: (row) => row.doubtful },
  not_revenue: {
    label: 'Deposits that are not revenue',
    holds: ({ counts_in }) => counts_in.includes('total_deposits') && !counts_in.includes('true_revenue'),
  },
  corrected: { label: 'Changed by a person', holds: (row) => row.tagged_by === 'person' || row.read_by === 'person' },
  machine_read: { label: 'Read by OCR or a model', holds: (row) => /^(ocr|model)/.test(row.read_by) },
  suspect: {
    label: 'With a sign of tampering',
    holds: (row, { parsed }) => signalsOn(row, parsed.tampering).length > 0,
  },
  excluded: { label: 'Excluded', holds: (row) => row.excluded },
};

type RedFlag = BookData['analytics']['red_flags'][number];

export function flagKey({ code, title, transaction_ids }: RedFlag): string {
  return `${code}:${title}:${transaction_ids[0] ?? ''}`;
}

export function findFlag({ analytics }: BookData, key: string): RedFlag | undefined {
  return analytics.red_flags.find((flag) => flagKey(flag) === key);
}

type Test = (row: Transaction) => boolean;

export function filterRows(data: BookData, filter: RowFilter, rows = data.parsed.transactions): Transaction[] {
  const among = (ids: string[]): Test => {
    const wanted = new Set(ids);
    return (row) => wanted.has(row.id);
  };
  const makers: Record<keyof RowFilter, (value: string) => Test> = {
    metric: (metric) => (row) => row.counts_in.some((each) => each === metric),
    period: (period) => (row) => row.date.startsWith(period),
    from: (day) => (row) => row.date >= day,
    to: (day) => (row) => row.date <= day,
    category: (category) => (row) => row.category === category,
    account: (id) => (row) => row.account_id === id,
    statement: (id) => (row) => row.statement_id === id,
    tag: (tag) => (row) => row.tag === tag,
    direction: (direction) => (row) => row.amount > 0 === (direction === 'credit'),
    counterparty: (name) => (row) => row.counterparty === name,
    position: (id) => (row) => row.position_id === id,
    only: (kind) => (row) => ROW_KINDS[kind]?.holds(row, data) ?? true,
    flag: (key) => among(findFlag(data, key)?.transaction_ids ?? []),
    question: (id) => among(data.analytics.questions.find((each) => each.id === id)?.transaction_ids ?? []),
    financing: (name) =>
      among(data.analytics.other_financing.flatMap((each) => (each.name === name ? each.transaction_ids : []))),
    ids: (ids) => among(ids.split(',')),
    q: matchingWords,
  };
  const tests = Object.entries(makers).flatMap(([name, make]) => {
    const value = filter[name as keyof RowFilter];
    return value ? [make(value)] : [];
  });
  return rows.filter((row) => tests.every((test) => test(row)));
}

function matchingWords(query: string): Test {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const terms = words.map((word) => ({
    word,
    digits: /^[-−+]?[$€£]?(\d[\d,]*\.?\d*)$/.exec(word)?.[1]?.replaceAll(',', ''),
  }));
  return (row) => {
    const text = `${row.description} ${row.counterparty ?? ''}`.toLowerCase();
    return terms.every(
      ({ word, digits }) => text.includes(word) || (digits && Math.abs(row.amount).toFixed(2).startsWith(digits)),
    );
  };
}

/** Adds in cents, so that a long column does not drift. */
export function sumOf(amounts: number[]): number {
  return amounts.reduce((cents, amount) => cents + Math.round(amount * 100), 0) / 100;
}
