import type { PrintedDate } from '../tokens/printed-date.ts';
import { parseMoney } from '../tokens/printed-money.ts';
import { pitch, type TokenLine } from '../tokens/token-lines.ts';
import { isDate, isMoney, isWords, type MoneyToken, overlap, type Token } from '../tokens/tokenize.ts';
import { plain } from '../vocabulary/fold.ts';
import { kindOfLabel, type LabelKind } from '../vocabulary/labels.ts';

/** A labelled amount outside the rows: a balance, a total, a line of the summary. */
export interface Figure {
  line: TokenLine;
  token: MoneyToken;
  /** Plain words. */
  label: string;
  kind: LabelKind;
  date: PrintedDate | null;
  /** The number of items printed with it. */
  count: number | null;
  /** It stands in a list of several accounts, so it may belong to any of them. */
  listed: boolean;
}

type Label = Pick<Figure, 'label' | 'date' | 'count'>;

const MAX_LABEL_LINES = 4;

/** The figures on all lines but `rowLines`. */
export function findFigures(lines: TokenLine[], rowLines: Set<TokenLine>): Figure[] {
  const figures: Figure[] = [];
  for (const line of lines) {
    if (rowLines.has(line)) continue;
    const tokens = withRoundBalances(line);
    for (const [index, token] of tokens.entries()) {
      if (!isMoney(token)) continue;
      const figure = figureOf(lines, line, tokens, index, token);
      if (figure)
        figures.push(/\b(debiteur|deudor|devedor|overdrawn)\b/.test(figure.label) ? asOverdrawn(figure) : figure);
    }
  }
  return withDatedBalances(figures);
}

/** "Balance on 1 May" and then "Balance on 31 May", in the same words, are the opening and the closing balance. */
function withDatedBalances(figures: Figure[]): Figure[] {
  const pagesWithOpening = new Set(figures.filter(({ kind }) => kind === 'opening').map(({ line }) => line.page));
  let first: Figure | undefined;
  for (const figure of figures) {
    if (figure.kind !== 'balance' || !figure.date || figure.listed) continue;
    const isAlike = first?.label.split(' ')[0] === figure.label.split(' ')[0];
    const days =
      first?.date && isAlike && !pagesWithOpening.has(first.line.page) ? daysApart(first.date, figure.date) : 0;
    if (first && days !== 0) [first.kind, figure.kind] = days > 0 ? ['opening', 'closing'] : ['closing', 'opening'];
    first = days === 0 ? figure : undefined;
  }
  return figures;
}

/** Roughly, and whichever order of day and month brings them closer. */
function daysApart(from: PrintedDate, to: PrintedDate): number {
  const distances = [false, true].map((swapped) => {
    const [a, b] = [from, to].map(({ year, month, day, ordered }) => {
      const [m, d] = swapped && !ordered ? [day, month] : [month, day];
      return m > 12 ? Number.NaN : (year ?? 0) * 372 + m * 31 + d;
    }) as [number, number];
    return from.year === null || to.year === null ? (((b - a) % 372) + 372) % 372 : b - a;
  });
  return distances.filter(Number.isFinite).sort((a, b) => Math.abs(a) - Math.abs(b))[0] ?? 0;
}

/** "Opening balance 5,000" is an amount too, though it has no cents. */
function withRoundBalances(line: TokenLine): Token[] {
  if (line.hasMoney || line.tokens.length < 2) return line.tokens;
  return line.tokens.map((token, index) => {
    const label = line.tokens[index - 1];
    const money = token.kind === 'text' && label && parseMoney(token.text, line.style, true);
    return money && isBalanceKind(kindOfLabel(plain(label.text))) && /[,.]|^0$|00$/.test(token.text)
      ? { ...token, kind: 'money', money }
      : token;
  });
}

export function asOverdrawn(figure: Figure): Figure {
  return { ...figure, token: { ...figure.token, money: { ...figure.token.money, mark: 'debit' } } };
}

function isBalanceKind(kind: LabelKind): boolean {
  return kind === 'opening' || kind === 'closing' || kind === 'forward';
}

function figureOf(
  lines: TokenLine[],
  line: TokenLine,
  tokens: Token[],
  index: number,
  token: MoneyToken,
): Figure | null {
  const beside = labelBeside(tokens, index);
  const besideKind = beside ? kindOfLabel(beside.label) : 'other';
  if (beside && isBalanceKind(besideKind)) {
    // Of "Closing balance  1,200.00  900.00  5,300.00", the first two are the totals of columns.
    const isLast = tokens[index + 1]?.kind !== 'money';
    return { ...beside, line, token, kind: isLast ? besideKind : 'balance', listed: false };
  }
  const above = token.apart ? labelAbove(lines, line, token) : null;
  const aboveKind = above ? kindOfLabel(above.label) : 'other';
  const below = beside || isBalanceKind(aboveKind) ? null : labelBelow(lines, line, token);
  if (below) return { label: below, date: null, count: null, line, token, kind: kindOfLabel(below), listed: false };
  if (above && (!beside || isBalanceKind(aboveKind))) {
    const isList = above.underOthers || (beside !== null && hasAmountBelow(lines, line, token));
    const { label, date } = above;
    if (!beside || above.amongLabels) return { label, date, count: null, line, token, kind: aboveKind, listed: isList };
  }
  const label = beside ?? labelOffLine(lines, line, token);
  return label && { ...label, line, token, kind: kindOfLabel(label.label), listed: false };
}

/** The phrase to the left of an amount, past any date, count or other amounts. */
function labelBeside(tokens: Token[], index: number): Label | null {
  let date: PrintedDate | null = null;
  let count: number | null = null;
  let label = '';
  for (let at = index - 1; at >= 0; at--) {
    const token = tokens[at];
    if (!token || (label && isMoney(token))) break;
    if (isDate(token)) date ??= token.date;
    if (token.kind !== 'text') continue;
    const words = plain(token.text);
    count ??= countIn(token.text);
    if (words.replace(' ', '').length < 2 || /^(usd|eur|gbp|cad|aud|sgd|hkd|inr|chf|myr|rm|rs)$/.test(words)) continue;
    label = `${words} ${label}`.trim();
    // A date may stand in the middle of a label: "Balance on 1 May brought forward".
    if (token.apart || tokens[at - 1]?.kind !== 'date') {
      const before = tokens[at - 1];
      if (before && isDate(before)) date ??= before.date;
      if (before?.kind === 'text' && /^\d{1,4}$/.test(before.text)) count ??= Number(before.text);
      break;
    }
  }
  return label ? { label, date, count } : null;
}

function countIn(text: string): number | null {
  const digits = /^[-+]? ?(\d{1,4})(?: [a-z]|$)|\((\d{1,4})\)/i.exec(text);
  return digits ? Number(digits[1] ?? digits[2]) : null;
}

interface LabelAbove extends Label {
  /** Other amounts stand between the label and this one. */
  underOthers: boolean;
  /** Other labels stand beside it, as in a summary laid out across the page. */
  amongLabels: boolean;
}

function labelAbove(lines: TokenLine[], line: TokenLine, token: MoneyToken): LabelAbove | null {
  const result: LabelAbove = { label: '', date: null, count: null, underOthers: false, amongLabels: false };
  let below = line;
  let labelLines = 0;
  for (let above = lines[line.index - 1]; above && line.index - above.index < 12; above = lines[above.index - 1]) {
    if (pitch(above, below) > (labelLines > 0 ? 1.7 : 4.5) || labelLines === MAX_LABEL_LINES) break;
    const over = above.tokens.filter((other) => overlap(other, token) > -0.5 * line.size);
    if (over.length === 0) continue;
    below = above;
    if (over.some(isMoney)) {
      if (labelLines > 0) break;
      result.underOthers = true;
      continue;
    }
    const last = over.at(-1);
    const next = last && above.tokens[above.tokens.indexOf(last) + 1];
    const first = over[0];
    const lead = first && !first.apart ? above.tokens[above.tokens.indexOf(first) - 1] : undefined;
    const phrase = [...(lead ? [lead] : []), ...over, ...(next && !next.apart ? [next] : [])];
    result.date ??= phrase.find(isDate)?.date ?? null;
    const words = plain(
      phrase
        .filter((other) => other.kind === 'text')
        .map((other) => other.text)
        .join(' '),
    );
    const longer = `${words} ${result.label}`.trim();
    if (kindOfLabel(result.label) === 'current' && !isBalanceKind(kindOfLabel(longer))) break;
    result.label = longer;
    result.amongLabels ||= above.tokens.length > 1 && !above.hasMoney;
    labelLines++;
    if (isBalanceKind(kindOfLabel(result.label))) break;
  }
  // "Closing balance" over a column of a table titles the column, and is no label.
  const isColumnTitle = result.underOthers && !lines[below.index]?.text.match(/open|begin|previous|start|last|prior/i);
  return result.label && !isColumnTitle ? result : null;
}

/** Some summaries set each figure large, with its label underneath. */
function labelBelow(lines: TokenLine[], line: TokenLine, token: MoneyToken): string | null {
  const [below, next] = [lines[line.index + 1], lines[line.index + 2]];
  if (!below || below.hasMoney || pitch(line, below) > 2.5) return null;
  const headsOthers = next?.hasMoney && pitch(below, next) < 2.5 && !next.tokens.some(isWords);
  const label = plain(below.tokens.find((other) => overlap(other, token) > 0)?.text ?? '');
  return !headsOthers && isBalanceKind(kindOfLabel(label)) ? label : null;
}

function hasAmountBelow(lines: TokenLine[], line: TokenLine, token: MoneyToken): boolean {
  const next = lines[line.index + 1];
  return (
    next !== undefined &&
    pitch(line, next) < 3 &&
    next.tokens.some((other) => isMoney(other) && overlap(other, token) > 0)
  );
}

/** A label to the left that is set a little higher or lower than its amount. */
function labelOffLine(lines: TokenLine[], line: TokenLine, token: MoneyToken): Label | null {
  for (const other of [lines[line.index - 1], lines[line.index + 1]]) {
    if (!other || other.hasMoney || Math.abs(pitch(other, line)) > 1.3) continue;
    const tokens = other.tokens.filter((candidate) => candidate.right < token.left);
    const label = labelBeside(tokens, tokens.length);
    if (label) return label;
  }
  return null;
}
