import { CURRENCY_CODES } from '../values/currencies.ts';
import type { PrintedDate } from '../values/dates.ts';
import { plain } from '../values/lexicon/fold.ts';
import { kindOfLabel, namesAnEnd } from '../values/lexicon/labels.ts';
import { isDate, isMoney, isWords, type MoneyToken, overlap, type Token } from '../values/tokenize.ts';
import { pitch, type TokenLine } from './token-lines.ts';

export interface Label {
  /** Plain words. */
  label: string;
  date: PrintedDate | null;
  /** The number of items printed with it. */
  count: number | null;
}

export interface LabelAbove extends Label {
  /** Other amounts stand between the label and this one. */
  underOthers: boolean;
  /** A line of other figures stands between, as under a summary laid out across the page. */
  pastFigures: boolean;
  /** Other labels stand beside it, as in a summary laid out across the page. */
  amongLabels: boolean;
}

const NO_LABEL = new RegExp(`^(.? ?|${CURRENCY_CODES}|rm|rs)$`, 'i');
const MAX_LABEL_LINES = 4;
const MAX_LINES_ABOVE = 12;

/** The phrase to the left of `tokens[index]`, past any date, count or other amounts. */
export function labelBeside(tokens: Token[], index: number): Label | null {
  const found: Label = { label: '', date: null, count: null };
  for (let at = index - 1; at >= 0; at--) {
    const [before, token] = [tokens[at - 1], tokens[at]];
    if (!token || (found.label && isMoney(token))) break;
    if (isDate(token)) found.date ??= token.date;
    if (token.kind !== 'text') continue;
    const words = plain(token.text);
    found.count ??= countIn(token.text);
    if (NO_LABEL.test(words)) continue;
    found.label = `${words} ${found.label}`.trim();
    // A date may stand in the middle of a label: "Balance on 1 May brought forward".
    if (!token.apart && before?.kind === 'date') continue;
    if (before?.kind === 'date') found.date ??= before.date;
    if (before && /^\d{1,4}$/.test(before.text)) found.count ??= Number(before.text);
    break;
  }
  return found.label ? found : null;
}

function countIn(text: string): number | null {
  const digits = /^[-+]? ?(\d{1,4})(?: [a-z]|$)|\((\d{1,4})\)/i.exec(text);
  return digits ? Number(digits[1] ?? digits[2]) : null;
}

/** The phrase over an amount, which may wrap. */
export function labelAbove(lines: TokenLine[], line: TokenLine, token: MoneyToken): LabelAbove | null {
  const found: LabelAbove = {
    label: '',
    date: null,
    count: null,
    underOthers: false,
    pastFigures: false,
    amongLabels: false,
  };
  let top = line;
  let labelLines = 0;
  for (const above of lines.slice(Math.max(0, line.index - MAX_LINES_ABOVE), line.index).reverse()) {
    if (pitch(above, top) > (labelLines > 0 ? 1.7 : 4.5) || labelLines === MAX_LABEL_LINES) break;
    const phrase = phraseOver(above, token);
    found.pastFigures ||= labelLines === 0 && above.hasMoney && !above.tokens.some(isWords);
    if (phrase.length === 0) continue;
    if (phrase.some(isMoney) && labelLines > 0) break;
    top = above;
    if (phrase.some(isMoney)) {
      found.underOthers = true;
      continue;
    }
    const label = `${plain(phrase.map((other) => (isDate(other) ? '' : other.text)).join(' '))} ${found.label}`.trim();
    if (kindOfLabel(found.label) === 'current' && !namesAnEnd(kindOfLabel(label))) break;
    found.label = label;
    found.date ??= phrase.find(isDate)?.date ?? null;
    found.amongLabels ||= above.tokens.length > 1 && !above.hasMoney;
    labelLines++;
    if (namesAnEnd(kindOfLabel(label))) break;
  }
  // Without an opening balance beside it, "Closing balance" over many amounts is the title of a column.
  const isColumnTitle = found.underOthers && !/open|begin|previous|start|last|prior/i.test(top.text);
  return found.label && !isColumnTitle ? found : null;
}

/** The tokens over an amount, with the neighbours that they run into. */
function phraseOver({ tokens, size }: TokenLine, amount: MoneyToken): Token[] {
  const isOver = (token: Token): boolean => overlap(token, amount) > -0.5 * size;
  const [first, last] = [tokens.findIndex(isOver), tokens.findLastIndex(isOver)];
  if (first < 0) return [];
  const runsInto = (index: number, neighbour: Token | undefined): boolean =>
    tokens[index]?.apart === false && neighbour?.kind !== 'money';
  return tokens.slice(
    runsInto(first, tokens[first - 1]) ? first - 1 : first,
    runsInto(last + 1, tokens[last + 1]) ? last + 2 : last + 1,
  );
}

/** Some summaries set each balance large, with its label underneath. */
export function labelBelow(lines: TokenLine[], line: TokenLine, token: MoneyToken): Label | null {
  const [below, next] = [lines[line.index + 1], lines[line.index + 2]];
  if (!below || below.hasMoney || pitch(line, below) > 2.5) return null;
  const headsOthers = next?.hasMoney && pitch(below, next) < 2.5 && !next.tokens.some(isWords);
  const label = plain(below.tokens.find((other) => overlap(other, token) > 0)?.text ?? '');
  return !headsOthers && namesAnEnd(kindOfLabel(label)) ? { label, date: null, count: null } : null;
}

/** A label to the left that is set a little higher or lower than its amount. */
export function labelOffLine(lines: TokenLine[], line: TokenLine, token: MoneyToken): Label | null {
  for (const other of [lines[line.index - 1], lines[line.index + 1]]) {
    if (!other || other.hasMoney || Math.abs(pitch(other, line)) > 1.3) continue;
    const tokens = other.tokens.filter((candidate) => candidate.right < token.left);
    const label = labelBeside(tokens, tokens.length);
    if (label) return label;
  }
  return null;
}
