import { plain } from '../../values/lexicon/fold.ts';
import { kindOfLabel, kindOfWholeLabel, type LabelKind, namesAnEnd } from '../../values/lexicon/labels.ts';
import { usesOnlyHeadingWords } from '../../values/lexicon/sections.ts';
import { isWords, type Token } from '../../values/tokenize.ts';
import type { TokenLine } from '../token-lines.ts';
import type { Segment } from './segments.ts';

/** "8 items totaling" and "3 Deposits for". */
const COUNTED_TOTAL = /\btotall?ing\b|^\d+ .* for$/i;
/** No merchant is called like this. */
const UNMISTAKABLE = /^tota\w+ (de|des|du|del|der|of|for|van)\b|(brought|carried) forward/;

/** What a line with an amount is, if it is a labelled balance or total and not a row. */
export function labelOfLine(line: TokenLine, segments: Segment[], lastRow: Segment | null): LabelKind {
  if (!line.hasMoney && segments.every(({ cells }) => cells.length === 0)) return 'other';
  const dated = segments.filter(({ dates }) => dates.length > 0);
  if (dated.length > 1) return 'other';
  const row = dated[0];
  const tokens = row?.tokens ?? line.tokens;
  const label = tokens.find(isWords) ?? tokens.find(({ text }) => /^[bc]\/f$/i.test(text));
  if (!label) return 'other';
  if (!row && tokens.some(({ text }) => COUNTED_TOTAL.test(text))) return 'total';

  const words = plain(label.text);
  const kind = kindOfLabel(words);
  if (kind === 'other' || UNMISTAKABLE.test(words) || kindOfWholeLabel(words) === kind) return kind;
  const namesItsDay = kind === 'balance' && tokens[tokens.indexOf(label) + 1]?.kind === 'date';
  if (!row && (namesItsDay || !standsLikeDescription(label, line, lastRow))) return kind;

  // In a description's place, "Total Wine" and "New Balance Athletics" are merchants.
  if (kind === 'total') return !row && usesOnlyHeadingWords(words.split(' ', 2).join(' ')) ? kind : 'other';
  return (kind === 'forward' || kind === 'opening') && (row?.cells.length ?? 1) === 1 ? kind : 'other';
}

/** Dated like a row, with as many amounts as the last one, and not plainly an opening or a closing balance. */
export function mayBeRow([segment]: Segment[], lastRow: Segment | null): boolean {
  if (!segment || segment.dates.length === 0 || segment.cells.length < (lastRow?.cells.length ?? 1)) return false;
  const label = segment.tokens.find(isWords)?.text ?? '';
  return /\d{3}/.test(label) || !(UNMISTAKABLE.test(plain(label)) || namesAnEnd(kindOfWholeLabel(plain(label))));
}

function standsLikeDescription(label: Token, line: TokenLine, lastRow: Segment | null): boolean {
  if (!lastRow) return false;
  const descriptionLeft = lastRow.tokens.find(isWords)?.left ?? Infinity;
  return label.left > lastRow.line.box[0] + 3 * line.size || Math.abs(label.left - descriptionLeft) < line.size;
}

/** The labels of a summary that is laid out across the page, with its figures on the line below. */
export function startsSummary({ tokens, hasMoney }: TokenLine): boolean {
  if (hasMoney || tokens.length < 2) return false;
  return tokens.some(
    ({ text }) =>
      text.length < 30 && (/due date|payment due|credit limit/i.test(text) || kindOfLabel(plain(text)) === 'opening'),
  );
}
