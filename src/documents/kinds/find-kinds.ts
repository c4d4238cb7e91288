import type { DocumentKind } from '../facts.ts';
import type { Box } from '../source.ts';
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
  table: { titled: 0, following: 2, alone: 3 },
};
/** Dated amounts alone weigh this much at most against a form, which lists few. */
const ROWS_AGAINST_FORM = 6;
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
    const own = winningClaim(evidenceOfPage(page), previous);
    const mayGoOn =
      !isForm(previous) && !own?.isTitled && !isForm(own?.paper ?? '') && (own || previous !== 'statement');
    const kind = mayGoOn && first && before && continues(page, before, first) ? previous : (own?.paper ?? 'statement');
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

function winningClaim({ claims, statement, banking, rows }: Evidence, previous: Kind): Claim | undefined {
  const wins = ({ paper, isTitled, terms, weight }: Claim): boolean => {
    const needed = TERMS_NEEDED[isForm(paper) ? 'form' : 'table'];
    // Balances without a word of banking are as much a ledger's or a bill's.
    const against = isForm(paper)
      ? statement + (rows >= 4 ? Math.min(ROWS_AGAINST_FORM, 2 + rows / 5) : 0)
      : statement / (banking > 0 || isTitled ? 1 : 2);
    return (
      terms >= needed[isTitled ? 'titled' : paper === previous ? 'following' : 'alone'] && weight > Math.max(against, 1)
    );
  };
  const winners = claims.filter(wins);
  // A tax return holds a balance sheet, and an application a list of debts.
  return winners.find(({ paper, isTitled }) => isForm(paper) && (isTitled || paper === previous)) ?? winners[0];
}

/** Its number or its columns follow the page before, and it says little more of banks than the paper's first page. */
function continues(page: PageText, before: PageText, first: PageText): boolean {
  const [evidence, start] = [evidenceOfPage(page), evidenceOfPage(first)];
  const [number, numberBefore] = [page, before].map((one) => pageNumberOf(linesOf(one))?.number);
  if (number === 1 || evidence.banking > start.banking + 2) return false;
  if (number !== undefined && number === (numberBefore ?? 1) + 1) return true;
  const amountsOn = ({ words }: PageText): Box[] =>
    words.filter(({ text }) => /\d[.,]\d\d\)?$/.test(text)).map(({ box }) => box);
  const [own, others] = [amountsOn(page), amountsOn(before)];
  const isInLine = (box: Box): boolean =>
    others.some((other) => Math.abs(other[2] - box[2]) < IN_LINE || Math.abs(other[0] - box[0]) < IN_LINE);
  return (
    evidence.statement <= start.statement + WEIGHT_OF_BARE_ROWS &&
    own.filter(isInLine).length > Math.max(1, 0.8 * own.length)
  );
}
