import type { DocumentKind } from '../facts/facts.ts';
import type { Box } from '../facts/source.ts';
import { linesOf } from '../sources/lines.ts';
import type { PageText } from '../sources/page-text.ts';
import { pageNumberOf } from '../values/page-number.ts';
import type { Claim, Evidence, Paper, SheetCells } from './evidence.ts';
import { evidenceOfPage, evidenceOfSheet, isFinancialReport, isForm } from './evidence.ts';

/** `statement` means that the statement reader should try it: a statement may be in any language. */
export type Kind = Paper | 'statement';

/** How many terms make a claim: under the paper's title, on the page after one of its own, and with neither. */
const TERMS_NEEDED = {
  form: { titled: 3, following: 2, alone: 6 },
  table: { titled: 0, following: 2, alone: 5 },
};
/** Dated amounts alone weigh this much at most against a form, which lists few. */
const ROWS_AGAINST_FORM = 6;
const BALANCES_AGAINST_FORM = 3;
/** A page of nothing but rows may still have this much for a statement: their wording and a balance. */
const WEIGHT_OF_BARE_ROWS = 5;
/** In points. */
const IN_LINE = 2;

/** The kind of each page. A page with no title of its own may carry on the paper before it. */
export function kindsOfPages(pages: PageText[]): Kind[] {
  const kinds: Kind[] = [];
  let start = 0;
  for (const [index, page] of pages.entries()) {
    const [first, before, previous = 'statement'] = [pages[start], pages[index - 1], kinds.at(-1)];
    const claim = winningClaim(evidenceOfPage(page), previous);
    const isSameAccount = claim && previous === 'statement' && before && repeatsAccountNumber(page, before);
    const own = isSameAccount && !isForm(claim.paper) ? undefined : claim;
    const mayGoOn =
      !isForm(previous) && !own?.isTitled && !isForm(own?.paper ?? '') && (own || previous !== 'statement');
    const kind =
      mayGoOn && first && before && continues(page, before, first, previous) ? previous : (own?.paper ?? 'statement');
    if (kind !== previous) start = index;
    kinds.push(kind);
  }
  return kinds;
}

export function kindOfSheet(sheet: SheetCells): Kind {
  return winningClaim(evidenceOfSheet(sheet), 'statement')?.paper ?? 'statement';
}

export function documentKindOf(kind: Kind): DocumentKind {
  if (kind === 'statement') return 'bank_statement';
  if (isForm(kind)) return kind;
  return isFinancialReport(kind) ? 'financial_report' : 'other';
}

function winningClaim(
  { claims, statement, banking, rows, hasBothBalances }: Evidence,
  previous: Kind,
): Claim | undefined {
  const wins = ({ paper, isTitled, terms, weight }: Claim): boolean => {
    const needed = TERMS_NEEDED[isForm(paper) ? 'form' : 'table'];
    // Balances without a word of banking are as much a ledger's or a bill's.
    const against = isForm(paper)
      ? statement +
        (hasBothBalances ? BALANCES_AGAINST_FORM : 0) +
        (rows >= 4 ? Math.min(ROWS_AGAINST_FORM, 2 + rows / 5) : 0)
      : statement / (banking > 0 || isTitled ? 1 : 2);
    return (
      (isForm(paper) || isTitled ? terms : weight) >=
        needed[isTitled ? 'titled' : paper === previous ? 'following' : 'alone'] && weight > Math.max(against, 1)
    );
  };
  const winners = claims.filter(wins);
  // A tax return holds a balance sheet, and an application a list of debts.
  return winners.find(({ paper, isTitled }) => isForm(paper) && (isTitled || paper === previous)) ?? winners[0];
}

/** Whatever else it says, a page that goes on in a bank's numbering under the same account number is the bank's. */
function repeatsAccountNumber(page: PageText, before: PageText): boolean {
  const numbersOn = (one: PageText): string[] =>
    linesOf(one).flatMap(({ text }) => /\bacc(?:oun)?t\b[^\d]{0,20}(\d[\d-]{3,})/i.exec(text)?.[1] ?? []);
  const isNext = (pageNumberOf(linesOf(page))?.number ?? 0) === (pageNumberOf(linesOf(before))?.number ?? 1) + 1;
  return (
    isNext && evidenceOfPage(before).banking > 0 && numbersOn(page).some((number) => numbersOn(before).includes(number))
  );
}

/** Its number or its columns follow the page before, and it says little more of banks than the paper's first page. */
function continues(page: PageText, before: PageText, first: PageText, kind: Kind): boolean {
  const [evidence, start] = [evidenceOfPage(page), evidenceOfPage(first)];
  const [number, numberBefore] = [page, before].map((one) => pageNumberOf(linesOf(one))?.number);
  if (number === 1 || evidence.banking > start.banking + 2) return false;
  if (number !== undefined && number === (numberBefore ?? 1) + 1) return true;
  const amountsOn = ({ words }: PageText): Box[] =>
    words.filter(({ text }) => /\d[.,]\d\d\)?$/.test(text)).map(({ box }) => box);
  const [own, others] = [amountsOn(page), amountsOn(before)];
  const isInLine = (box: Box): boolean =>
    others.some((other) => Math.abs(other[2] - box[2]) < IN_LINE || Math.abs(other[0] - box[0]) < IN_LINE);
  // Two papers may well end their amounts at the same margin, so a statement's own heading outweighs that.
  const isAlike =
    kind === 'statement' ||
    evidence.statement <= WEIGHT_OF_BARE_ROWS ||
    evidence.claims.some(({ paper, weight }) => paper === kind && weight > 1);
  return isAlike && own.filter(isInLine).length > Math.max(1, 0.8 * own.length);
}

/** The evidence on some pages. Bare rows right after another paper may be the rest of it, so its last page counts too. */
export function evidenceOfRun(pages: PageText[], kinds: DocumentKind[], numbers: number[]): Evidence[] {
  const evidenceAt = (number: number): Evidence => evidenceOfPage(pages[number - 1] as PageText);
  const [first = 1] = numbers;
  const followsPaper = kinds[first - 2] === 'other' || kinds[first - 2] === 'financial_report';
  const isBare = evidenceAt(first).statement <= WEIGHT_OF_BARE_ROWS;
  return (followsPaper && isBare ? [first - 1, ...numbers] : numbers).map(evidenceAt);
}

/** Among pages of which some are a bank's, those with rows and no bank's heading that carry on no such page. */
export function strangersAmong(pages: PageText[]): PageText[] {
  const isBanks = (page: PageText): boolean =>
    evidenceOfPage(page).banking > 0 && evidenceOfPage(page).statement > WEIGHT_OF_BARE_ROWS;
  if (!pages.some(isBanks)) return [];
  const strangers: PageText[] = [];
  for (const [index, page] of pages.entries()) {
    const before = pages[index - 1];
    if (isBanks(page) || evidenceOfPage(page).rows === 0) continue;
    const isNext = before && before !== strangers.at(-1) && before.number === page.number - 1;
    if (!isNext || !continues(page, before, before, 'statement')) strangers.push(page);
  }
  return strangers;
}
