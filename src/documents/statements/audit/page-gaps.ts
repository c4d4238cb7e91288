import { groupBy } from '../../../common/collections.ts';
import type { Gap } from '../../facts/statement-facts.ts';
import type { TokenLine } from '../../tables/token-lines.ts';

/**
 * Pages that the printed numbering calls for and the file lacks. A page without text, or without a number, may be
 * the one in question, so only the room between page positions counts. `limits` are the positions in the file
 * just before and just after the pages that could belong to this statement.
 */
export function missingPageGaps(freeLines: TokenLine[], limits: [number, number]): Gap[] {
  const numbered = [...groupBy(freeLines, (line) => line.page.number)]
    .flatMap(([position, lines]) => {
      const printed = lines[0]?.printedPage;
      return printed ? [{ position, ...printed }] : [];
    })
    .sort((a, b) => a.position - b.position);
  const total = numbered[0]?.of ?? null;
  if (numbered.some(({ of }) => of !== total) || (total === null && numbered.length < 2)) return [];

  const present = new Set(numbered.map(({ number }) => number));
  const end = total === null ? [] : [{ position: limits[1], number: total + 1 }];
  const marks = [{ position: limits[0], number: 0 }, ...numbered, ...end];
  return marks.flatMap((mark, index): Gap[] => {
    const before = marks[index - 1];
    if (!before || mark.number - before.number <= mark.position - before.position || present.has(before.number + 1))
      return [];
    const [first, last] = [before.number + 1, mark.number - 1];
    const pages = first === last ? `Page ${first}` : `Pages ${first} to ${last}`;
    const message = `${pages}${total === null ? '' : ` of ${total}`} ${first === last ? 'is' : 'are'} missing. Ask for the whole statement.`;
    return [{ check: 'missing_page', message, place: { page: index === 1 ? mark.position : before.position } }];
  });
}
