import type { TokenLine } from '../tokens/token-lines.ts';
import { isWords, type Token } from '../tokens/tokenize.ts';
import { plain } from '../vocabulary/fold.ts';
import { type Section, sectionOf } from '../vocabulary/sections.ts';
import type { Strip } from './strips.ts';
import { followsClosely, titlesFollow, type Walk } from './walk.ts';

/** The section that a line opens. Descriptions use the same words as headings, so its place decides too. */
export function headingOn(walk: Walk, line: TokenLine, strips: Strip[]): Section | null {
  const phrase = line.tokens.find(isWords);
  if (!phrase || strips.some(({ dates, tokens }) => dates.length > 0 && dates[0] === tokens[0])) return null;
  const isClose = followsClosely(walk, line);
  if (isClose && !titlesFollow(walk, line, 1)) return null;
  const section = sectionOf(phrase.text);
  if (walk.look.has('wording') && !isClose && !section?.certain && standsLikeHeading(walk, line, phrase)) {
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
    ? headsWithTotal(walk, line, phrase, section)
    : headsAlone(walk, line, phrase, section);
  return isHeading ? section : null;
}

/** Whatever it says, a line at the margin right above rows or their titles may part two sections. */
function standsLikeHeading(walk: Walk, line: TokenLine, phrase: Token): boolean {
  const below = titlesFollow(walk, line, 1) ? walk.lines[line.index + 1] : rowBelow(walk, line);
  return below !== undefined && !line.hasMoney && !line.repeated && phrase.left < below.box[0] + 2 * line.size;
}

/** The heading of "Checks      6 checks totaling $900.00", if rows follow it. */
export function headingBeforeTotal(walk: Walk, line: TokenLine): Section | null {
  const [first, second] = line.tokens;
  if (!first || second?.kind !== 'text' || /total/i.test(first.text)) return null;
  return titlesFollow(walk, line, 2) || rowBelow(walk, line) ? sectionOf(first.text) : null;
}

/** "Deposits  3 items totaling $900.00", as opposed to a line of the summary, or a pending row. */
function headsWithTotal(walk: Walk, line: TokenLine, phrase: Token, section: Section): boolean {
  const isPlain = section.certain || (section.role === 'checks' && /totall?ing/i.test(line.text));
  if (!isPlain || section.role === 'pending' || isUnderDescription(walk, line, phrase)) return false;
  if (rowBelow(walk, line)) return true;
  const inSummary = !walk.open && walk.lines[line.index - 1]?.hasMoney && line.tokens.length <= 3;
  return !inSummary && titlesFollow(walk, line, 2);
}

function headsAlone(walk: Walk, line: TokenLine, phrase: Token, section: Section): boolean {
  const underDescription = isUnderDescription(walk, line, phrase);
  if (section.certain) return !underDescription || /s\b|pending/.test(section.key);

  // A note between a heading and its titles must not take the heading's place.
  const { heading } = walk;
  const followsHeading = heading?.section.certain && heading.section.direction && line.index - heading.line.index < 3;
  if (followsHeading || /^[*^(]|[.]$/.test(phrase.text)) return false;
  if (titlesFollow(walk, line, 3)) return true;
  const row = rowBelow(walk, line);
  return row !== undefined && phrase.left < row.box[0] + 2 * line.size && !underDescription && !line.repeated;
}

function rowBelow({ lines }: Walk, line: TokenLine): TokenLine | undefined {
  const next = lines[line.index + 1];
  return next?.hasMoney && next.tokens[0]?.kind === 'date' ? next : undefined;
}

function isUnderDescription({ header }: Walk, line: TokenLine, phrase: Token): boolean {
  const title = header?.panels[0]?.titles.find(({ role }, index) => index > 0 && role === 'description');
  return title !== undefined && Math.abs(phrase.left - title.left) < line.size;
}
