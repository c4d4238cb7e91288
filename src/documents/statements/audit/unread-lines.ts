import type { Figure } from '../../tables/figures.ts';
import type { TokenLine } from '../../tables/token-lines.ts';
import { isDescribed } from '../../tables/transactions/entries.ts';
import type { Table } from '../../tables/transactions/find-tables.ts';
import { holdsMoney } from '../../tables/transactions/titles.ts';
import type { Token } from '../../values/tokenize.ts';
import { overlap } from '../../values/tokenize.ts';

/** Lines that start with a date and seem to hold an amount, but became neither a row nor a figure. */
export function unreadLines(freeLines: TokenLine[], figures: Figure[], tables: Table[]): TokenLine[] {
  const entries = tables.flatMap((table) => table.entries);
  const read = new Set([
    ...figures.filter(({ kind }) => kind !== 'other').map(({ line }) => line),
    ...entries.map(({ line }) => line),
  ]);
  const loose = freeLines.filter((line) => line.tokens.at(-1)?.kind === 'money');
  // A row whose amount is in an unknown form passes for more of the description above.
  const swallowed = entries.flatMap(({ lines, amount }) =>
    lines.filter(({ tokens }) =>
      tokens.some(
        (token) =>
          amount && token.kind === 'text' && token.apart && /\d/.test(token.text) && overlap(token, amount) > 0,
      ),
    ),
  );
  const unread = [...loose, ...swallowed].filter((line) => line.tokens[0]?.kind === 'date' && !read.has(line));
  return [...unread, ...tables.flatMap(rowsReadAsBalances)];
}

/** A line with a balance and a number in the amounts' place is a row, though the number was not taken for money. */
function rowsReadAsBalances({ entries, titles, role }: Table): TokenLine[] {
  const start = titles.find(holdsMoney)?.left ?? Infinity;
  const isNumber = ({ apart, left, text }: Token): boolean =>
    apart && left > start && /^[^\p{L}]*[1-9][^\p{L}]*$/u.test(text);
  return entries
    .filter(
      ({ amount, balance, line }) =>
        role === 'activity' &&
        !amount &&
        balance &&
        line.tokens.some((token) => token.right < balance.left && isNumber(token)),
    )
    .filter(isDescribed)
    .map(({ line }) => line);
}
