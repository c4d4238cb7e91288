import { plain } from '../../values/lexicon/fold.ts';
import { type Section, sectionOf } from '../../values/lexicon/sections.ts';
import { isWords, type Token } from '../../values/tokenize.ts';
import type { TokenLine } from '../token-lines.ts';
import { type Cursor, followsClosely, titlesFollow } from './cursor.ts';
import type { Segment } from './segments.ts';

/** The section that a line opens. Descriptions use the same words as headings, so its place decides too. */
export function headingOn(cursor: Cursor, line: TokenLine, segments: Segment[]): Section | null {
  const phrase = line.tokens.find(isWords);
  if (!phrase || segments.some(({ dates, tokens }) => dates.length > 0 && dates[0] === tokens[0])) return null;
  const isClose = followsClosely(cursor, line);
  if (isClose && !titlesFollow(cursor, line, 1)) return null;
  const section = sectionOf(phrase.text);
  if (cursor.relaxed.has('wording') && !isClose && !section?.certain && standsLikeHeading(cursor, line, phrase)) {
    const direction = section?.role === 'activity' ? section.direction : null;
    return {
      title: phrase.text,
      key: plain(phrase.text),
      role: 'activity',
      direction,
      certain: false,
      continued: false,
    };
  }
  if (!section) return null;
  if (isClose) return section.certain && !line.hasMoney ? section : null;

  const isHeading = line.hasMoney
    ? headsWithTotal(cursor, line, phrase, section)
    : headsAlone(cursor, line, phrase, section);
  return isHeading ? section : null;
}

/** Whatever it says, a line at the margin right above rows or their titles may part two sections. */
function standsLikeHeading(cursor: Cursor, line: TokenLine, phrase: Token): boolean {
  const below = titlesFollow(cursor, line, 1) ? cursor.lines[line.index + 1] : rowBelow(cursor, line);
  return below !== undefined && !line.hasMoney && !line.repeated && phrase.left < below.box[0] + 2 * line.size;
}

/** The heading of "Checks      6 checks totaling $900.00", if rows follow it. */
export function headingBeforeTotal(cursor: Cursor, line: TokenLine): Section | null {
  const [first, second] = line.tokens;
  if (!first || second?.kind !== 'text' || /total/i.test(first.text)) return null;
  return titlesFollow(cursor, line, 2) || rowBelow(cursor, line) ? sectionOf(first.text) : null;
}

/** "Deposits  3 items totaling $900.00", as opposed to a line of the summary, or a pending row. */
function headsWithTotal(cursor: Cursor, line: TokenLine, phrase: Token, section: Section): boolean {
  const isPlain = section.certain || (section.role === 'checks' && /totall?ing/i.test(line.text));
  if (!isPlain || section.role === 'pending' || isUnderDescription(cursor, line, phrase)) return false;
  if (rowBelow(cursor, line)) return true;
  const inSummary = !cursor.open && cursor.lines[line.index - 1]?.hasMoney && line.tokens.length <= 3;
  return !inSummary && titlesFollow(cursor, line, 2);
}

function headsAlone(cursor: Cursor, line: TokenLine, phrase: Token, section: Section): boolean {
  const underDescription = isUnderDescription(cursor, line, phrase);
  if (section.certain) return !underDescription || /s\b|pending/.test(section.key);

  // A note between a heading and its titles must not take the heading's place.
  const { heading } = cursor;
  const followsHeading = heading?.section.certain && heading.section.direction && line.index - heading.line.index < 3;
  if (followsHeading || /^[*^(]|[.]$/.test(phrase.text)) return false;
  if (titlesFollow(cursor, line, 3)) return true;
  const row = rowBelow(cursor, line);
  return row !== undefined && phrase.left < row.box[0] + 2 * line.size && !underDescription && !line.repeated;
}

function rowBelow({ lines }: Cursor, line: TokenLine): TokenLine | undefined {
  const next = lines[line.index + 1];
  return next?.hasMoney && next.tokens[0]?.kind === 'date' ? next : undefined;
}

function isUnderDescription({ header }: Cursor, line: TokenLine, phrase: Token): boolean {
  const title = header?.panels[0]?.titles.find(({ role }, index) => index > 0 && role === 'description');
  return title !== undefined && Math.abs(phrase.left - title.left) < line.size;
}
