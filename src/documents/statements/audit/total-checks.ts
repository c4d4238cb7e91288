import type { PrintedCheck } from '../../facts/statement-facts.ts';
import type { Figure } from '../../tables/figures.ts';
import { placeOf, roundedBox } from '../../tables/token-lines.ts';
import { netOf, type Posting } from '../ledger/postings.ts';

/** A printed total beside the rows of its section, which are in the order in which they are printed. */
export function sectionCheck({ label, line, token }: Figure, section: Posting[]): PrintedCheck {
  const net = netOf(section);
  const [first, last] = [section[0], section.at(-1)].map(
    (posting) => posting && { page: posting.row.entry.line.page.number, box: roundedBox(posting.row.entry.box) },
  );
  return {
    of: 'total',
    name: `"${label}" on page ${line.page.number}`,
    place: placeOf(line),
    printed: token.money.magnitude,
    read: Math.abs(net),
    direction: net < 0 ? -1 : 1,
    section: [first ?? {}, last ?? {}],
  };
}

/** All the money in, or all the money out, as the summary gives it. */
export function sideCheck({ line }: Figure, direction: 1 | -1, printed: number, read: number): PrintedCheck {
  const name = `The summary's money ${direction === 1 ? 'in' : 'out'} on page ${line.page.number}`;
  return { of: 'total', name, place: placeOf(line), printed, read, direction };
}
