import { add } from '../../../../ledger/money.ts';
import {
  type Agree,
  addedUp,
  type Entry,
  type Figure,
  type Findings,
  figuresOf,
  gapIn,
  less,
  worded,
} from './column.ts';
import { checkSubtotals } from './subtotals.ts';

const EQUITY =
  '(?:(?:(?:stock|share) ?holders?|owners?|members?|partners?) )?(?:equity|capital|deficit|funds|net worth)';
const ASSETS = /^(?:total assets|assets total)$/;
const LIABILITIES = /^(?:total liabilities|liabilities total)$/;
const TOTAL_EQUITY = new RegExp(`^total ${EQUITY}(?: deficit| equity| and reserves)?$|^${EQUITY} total$|^net worth$`);
const BOTH_SIDES = new RegExp(`^(?:total )?(?:liabilities (?:and |plus )?${EQUITY}|${EQUITY} and liabilities)`);
const OF_EQUITY = /equity|capital$|common stock|earnings|net (?:income|profit|loss)|draw|distribution|deficit/;
const NET_ASSETS = /^(?:total )?net assets$/;
const CASH = /\b(?:cash|checking|savings|chequing|bank|money market)\b/;
const NOT_CASH = /loan|surrender|advance|receivable|undeposited|clearing|payable|overdraft/;

export function isBalanceLine(wording: string): boolean {
  return ASSETS.test(wording) || BOTH_SIDES.test(wording) || NET_ASSETS.test(wording);
}

export function balanceSheet(all: Entry[], agree: Agree): Findings {
  // What follows the closing total is a note, or a second company's sheet.
  const closing = all.findIndex(({ wording, figure }) => figure && BOTH_SIDES.test(wording));
  const hasAssetsAbove = worded(all.slice(0, closing + 1), ASSETS).length > 0;
  const entries = hasAssetsAbove ? all.slice(0, closing + 1) : all;
  const { gaps, proven } = checkSubtotals(entries, isBalanceLine, agree);
  const last = (wording: RegExp): Figure | undefined => worded(entries, wording).at(-1)?.figure;
  const assetsLine = worded(entries, ASSETS).at(-1);
  const assets = assetsLine?.figure;
  const bothSides = last(BOTH_SIDES);
  const equity = last(TOTAL_EQUITY) ?? last(NET_ASSETS) ?? equityLinesOf(entries);
  const liabilities = last(LIABILITIES);

  const otherSide = liabilities && equity ? add(liabilities.amount, equity.amount) : bothSides?.amount;
  const differing = [otherSide, bothSides?.amount].find(
    (side) => assets && side !== undefined && !agree(assets.amount, side, 2),
  );
  if (assetsLine && assets && differing !== undefined) {
    gaps.unshift(gapIn(assetsLine.label, assets.amount, 'liabilities and equity come to', differing));
  }
  const firstDebt = entries.findIndex(({ wording }) => /liabilities/.test(wording));
  const owned = entries.slice(0, firstDebt > 0 ? firstDebt : undefined);
  return {
    figures: {
      cash: groupOf(owned, (wording) => CASH.test(wording) && !NOT_CASH.test(wording)),
      accounts_receivable: groupOf(owned, (wording) =>
        /\b(?:accounts|trade) receivables?|^receivables|debtors/.test(wording),
      ),
      current_assets: last(/^total current assets$/),
      total_assets: assets,
      current_liabilities: last(/^total current liabilities$/),
      total_liabilities: liabilities ?? less(bothSides ?? assets, equity),
      total_equity: equity ?? less(bothSides ?? assets, liabilities),
    },
    gaps,
    proven: otherSide !== undefined || (assetsLine !== undefined && proven.has(assetsLine)),
  };
}

/** Without a total, equity is the run of lines that ends the sheet, if each is worded as equity. */
function equityLinesOf(entries: Entry[]): Figure | undefined {
  const valued = entries.filter(({ figure, wording }) => figure && !BOTH_SIDES.test(wording));
  const start = valued.findIndex(
    ({ wording }) => OF_EQUITY.test(wording) && !/loan|lease|due|payable|liabilit/.test(wording),
  );
  const run = start < 0 ? [] : valued.slice(start);
  return run.every(({ role, wording }) => role === 'item' && OF_EQUITY.test(wording))
    ? addedUp(figuresOf(run))
    : undefined;
}

/** The total of a group of accounts, or else their sum. */
function groupOf(entries: Entry[], isOne: (wording: string) => boolean): Figure | undefined {
  const named = entries.filter(({ wording, figure }) => figure && isOne(wording));
  return named.findLast(({ role }) => role === 'total')?.figure ?? addedUp(figuresOf(named));
}
