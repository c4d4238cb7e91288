import { groupBy } from '../../../common/collections.ts';
import type { Figure } from '../../tables/figures.ts';
import type { Layout } from '../../tables/layout.ts';
import { keyOfRange, rangeOn } from '../../tables/periods.ts';
import type { TokenLine } from '../../tables/token-lines.ts';
import type { Entry } from '../../tables/transactions/entries.ts';
import type { PageNumber } from '../../values/page-number.ts';
import { type AccountNumber, accountNumberOn } from '../details/account-numbers.ts';

/** A stretch of lines that seems to hold one account over one period. */
export interface Part {
  lines: TokenLine[];
  /** Rows of tables that are surely tables. */
  rows: Entry[];
  figures: Figure[];
  account: AccountNumber | null;
  period: string | null;
  /** Parts with the same number were sent together, as the accounts of one combined statement are. */
  combined: number;
}

/** Cuts wherever a statement might start. `joinParts` undoes the cuts that prove wrong. */
export function cutIntoParts({ relaxed, lines, tables, figures, rowLines }: Layout): Part[] {
  const rowsOn = groupBy(
    tables.filter((table) => table.sure).flatMap((table) => table.entries),
    (entry) => entry.line,
  );
  const figuresOn = groupBy(figures, (figure) => figure.line);
  let part = emptyPart(0, null);
  const parts = [part];
  const start = (next: Part): void => {
    parts.push(next);
    part = next;
  };

  for (const pageLines of groupBy(lines, (line) => line.page).values()) {
    const free = pageLines.filter((line) => !rowLines.has(line));
    const period = periodOfPage(free);
    if (opensCombined(part, pageLines[0]?.printedPage ?? null, period)) start(emptyPart(part.combined + 1, period));
    part.period ??= period;
    for (const line of pageLines) {
      const lineFigures = figuresOn.get(line) ?? [];
      if (!relaxed.has('openings') && lineFigures.some((figure) => opensAnother(part, figure)))
        start(splitOffHeading(part, line, rowLines, lines));
      const account = rowLines.has(line) ? null : accountNumberOn(lines, line);
      if (account && namesAnother(part, account, line)) start(splitOffHeading(part, line, rowLines, lines));
      if (account && outranks(account, part, line)) part.account = account;
      part.lines.push(line);
      part.rows.push(...(rowsOn.get(line) ?? []));
      part.figures.push(...lineFigures);
    }
  }
  return parts;
}

function emptyPart(combined: number, period: string | null): Part {
  return { lines: [], rows: [], figures: [], account: null, period, combined };
}

export function ownFigures(part: Pick<Part, 'figures'>, ...kinds: Figure['kind'][]): Figure[] {
  return part.figures.filter((figure) => !figure.listed && kinds.includes(figure.kind));
}

/** The figures on an account's line in an overview of several. */
export function figuresInOverview(figures: Figure[], { last4 }: AccountNumber): Figure[] {
  return figures.filter(
    ({ listed, line }) => listed && line.tokens.some(({ kind, text }) => kind === 'text' && text.includes(last4)),
  );
}

function hasContent(part: Part): boolean {
  return part.rows.length > 0 || ownFigures(part, 'opening').length > 0;
}

function periodOfPage(free: TokenLine[]): string | null {
  for (const line of free) {
    if (line.box[1] > 0.45 * line.page.height) break;
    const range = rangeOn(line);
    if (range) return keyOfRange(range);
  }
  return null;
}

function opensCombined(part: Part, pageNumber: PageNumber | null, period: string | null): boolean {
  if (part.lines.length === 0) return false;
  if (pageNumber?.number === 1) return true;
  return period !== null && part.period !== null && period !== part.period && !pageNumber;
}

function opensAnother(part: Part, figure: Figure): boolean {
  if (figure.listed || (figure.kind !== 'opening' && figure.kind !== 'forward')) return false;
  const value = figure.token.money.magnitude;
  const lastRow = part.rows.at(-1);
  const openings = part.figures.filter(
    ({ kind, listed, line }) =>
      !listed && (kind === 'opening' || (kind === 'forward' && line.index < (part.rows[0]?.line.index ?? Infinity))),
  );
  const closings = ownFigures(part, 'closing');
  if (openings.some(({ token }) => token.money.magnitude === value) && (value !== 0 || !lastRow)) return false;
  if (!lastRow) return openings.length > 0 && closings.length > 0;

  const lastBalance = part.rows.findLast((row) => row.balance)?.balance?.money.magnitude;
  const isClosed = closings.some(({ line }) => line.index > lastRow.line.index);
  if (figure.kind === 'forward') {
    const isCarried = /carried|c f|c fwd|a reporter/.test(figure.label);
    const midPage = lastRow.line.page === figure.line.page && lastBalance !== undefined && lastBalance !== value;
    return !isCarried && (isClosed || midPage) && (lastBalance !== value || part.period === null);
  }
  // A summary after the rows is theirs, and some banks open every page with the balance so far.
  if (openings.length === 0) return false;
  return lastBalance !== value || part.period === null || figure.date !== null;
}

function namesAnother(part: Part, account: AccountNumber, line: TokenLine): boolean {
  if (!account.ofAccount || !part.account?.ofAccount || account.last4 === part.account.last4) return false;
  return hasContent(part) && !line.repeated;
}

/** The number nearest above an account's figures is its own; one in the page's header may be another's. */
function outranks(account: AccountNumber, part: Part, line: TokenLine): boolean {
  if (!part.account) return true;
  if (account.ofAccount !== part.account.ofAccount) return account.ofAccount && part.rows.length === 0;
  return !hasContent(part) && !line.repeated;
}

/** Starts a part at `line`, taking along the headings that lead up to it. */
function splitOffHeading(part: Part, line: TokenLine, rowLines: Set<TokenLine>, lines: TokenLine[]): Part {
  const next = emptyPart(part.combined, part.period);
  const lastRow = part.rows.at(-1);
  // Once a statement is closed, a new page's figures are the next one's, even those above its opening balance.
  const isClosed = ownFigures(part, 'closing').some((figure) => figure.line.page !== line.page);
  const startsPage = isClosed && lastRow !== undefined && lastRow.line.page !== line.page;
  const lastOwn = part.figures.findLast((figure) => !startsPage || figure.line.page !== line.page)?.line.index ?? -1;
  const cut =
    part.lines.findLastIndex((other) => other.page !== line.page || rowLines.has(other) || other.index <= lastOwn) + 1;
  next.lines = part.lines.splice(cut);
  const firstIndex = next.lines[0]?.index ?? line.index;
  next.figures = part.figures.filter((figure) => figure.line.index >= firstIndex);
  part.figures = part.figures.filter((figure) => figure.line.index < firstIndex);
  for (const moved of next.lines) {
    const account = accountNumberOn(lines, moved);
    if (account && (account.ofAccount || !next.account?.ofAccount)) next.account = account;
  }
  return next;
}
