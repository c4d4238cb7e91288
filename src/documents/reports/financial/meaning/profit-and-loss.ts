import { negate } from '../../../../ledger/money.ts';
import {
  type Agree,
  addedUp,
  computed,
  type Entry,
  type Figure,
  type Findings,
  figuresOf,
  less,
  unsigned,
  worded,
} from './column.ts';
import { checkSubtotals } from './subtotals.ts';

const PROFIT = '(?:loss )?(?:income|profit|earnings|loss|surplus|deficit)(?: (?:or |and )?(?:loss|deficit))?';
const BOTTOM_LINE = new RegExp(
  `^(?:(?:total )?net ${PROFIT}|${PROFIT}(?= for | after |$)(?<!^income)|bottom line|(?:change|increase(?: decrease)?) in net assets|excess .* over expenses)` +
    '(?: after (?:income )?tax(?:es|ation)?)?(?: for the .*| (?:ytd|year to date))?$',
);
const BEFORE_TAX =
  /^(?:net |total )?(?:income|profit|earnings|loss).* before\b|^pre ?tax (?:income|profit)|^ebi?t(?:da)?$/;
const GROSS_PROFIT = /^(?:total )?gross (?:profit|margin|loss)(?: loss)?$/;
const OPERATING_INCOME = new RegExp(`^(?:net |total )?(?:operating|ordinary) ${PROFIT}$|^${PROFIT} from operations$`);
const OTHER = /\b(?:other|non ?operating|interest|finance|gain)\b/;
const REVENUE = /\b(?:revenues?|sales|income|turnover|receipts|fees|billings)\b/;
const NET_REVENUE = /^(?:total )?net (?:\w+ )?(?:sales|revenues?|turnover|receipts)$/;
const DEDUCTION = /\b(?:returns|discounts|allowances|refunds)\b/;
const COST_OF_SALES = /^(?:total |less )*(?:costs? of (?:goods|sales|revenues?|services)|cogs|direct costs|job costs)/;
const COSTS = /\b(?:expenses?|expenditures?|costs?|overheads?|outgoings|deductions|purchases|cogs)\b/;
const OPERATING_EXPENSES =
  /^(?:total |less )*(?:(?:operating|business|overhead|selling|general|and|administrative) )*(?:expenses?|overheads?|expenditures?)$/;

/** The lines that a P&L works out from earlier ones. */
export function isProfitLine(wording: string): boolean {
  const isNetOfOthers = /^(?:net other (?:income|expense)|ebitda)/.test(wording);
  return (
    isNetOfOthers ||
    [BOTTOM_LINE, BEFORE_TAX, GROSS_PROFIT, OPERATING_INCOME, NET_REVENUE].some((each) => each.test(wording))
  );
}

export function profitAndLoss(all: Entry[], agree: Agree): Findings {
  const bottomLine = bottomLineOf(all);
  // What follows it is retained earnings, or a broker's add-backs.
  const entries = bottomLine ? all.slice(0, all.indexOf(bottomLine) + 1) : all;
  const { gaps, proven } = checkSubtotals(entries, isProfitLine, agree);
  const items = entries.filter(({ role }) => role === 'item');
  const itemsWorded = (wording: RegExp): Figure | undefined => unsigned(addedUp(figuresOf(worded(items, wording))));
  const sectionTotal = (wording: RegExp): Figure | undefined => {
    const lines = worded(entries, wording);
    return unsigned((lines.findLast(({ role }) => role === 'total') ?? lines.at(-1))?.figure);
  };

  const revenueLines = revenueLinesOf(entries);
  const revenue = netOf(revenueLines);
  const grossProfit = signed(worded(entries, GROSS_PROFIT).at(-1));
  const costOfSales = sectionTotal(COST_OF_SALES) ?? less(revenue, grossProfit);
  const isProven = [...revenueLines, bottomLine].every((entry) => entry && proven.has(entry));
  if (revenue && grossProfit && costOfSales && !agree(revenue.amount - costOfSales.amount, grossProfit.amount, 2)) {
    if (gaps.length === 0) gaps.push('Revenue less the cost of sales is not the gross profit.');
  } else if (revenueLines.length > 1 && !isProven) {
    gaps.push('It has no revenue total, so check that the right lines were added up.');
  }
  return {
    figures: {
      revenue,
      cost_of_goods_sold: costOfSales,
      gross_profit: grossProfit ?? less(revenue, costOfSales),
      operating_expenses: sectionTotal(OPERATING_EXPENSES),
      operating_income: signed(worded(entries, OPERATING_INCOME).findLast((entry) => !revenueLines.includes(entry))),
      interest_expense: itemsWorded(/^(?!.*(?:income|earned|received|revenue)).*\b(?:interest|finance costs)\b/),
      depreciation: itemsWorded(/depreciation|amorti[sz]ation/),
      income_tax: itemsWorded(/\b(?:income|corporation) tax/),
      net_income: signed(bottomLine),
    },
    gaps,
    proven: isProven,
  };
}

/** A firm that pays no tax of its own may end at an earlier result. */
function bottomLineOf(entries: Entry[]): Entry | undefined {
  const named = worded(entries, BOTTOM_LINE);
  const last = entries.findLast(({ figure }) => figure);
  const endsEarly = last && (BEFORE_TAX.test(last.wording) || OPERATING_INCOME.test(last.wording));
  const final = named.findLast(({ wording }) => / after /.test(wording)) ?? named.at(-1);
  // Printed again, it ends a second P&L or opens the retained earnings.
  return named.find(({ wording }) => wording === final?.wording) ?? (endsEarly ? last : undefined);
}

/** The last total before the costs begin, or else the lines of revenue there. */
function revenueLinesOf(entries: Entry[]): Entry[] {
  const endsRevenue = ({ wording, role, figure }: Entry): boolean =>
    COST_OF_SALES.test(wording) ||
    GROSS_PROFIT.test(wording) ||
    (figure && BOTTOM_LINE.test(wording)) ||
    OPERATING_EXPENSES.test(wording) ||
    (role !== 'item' && COSTS.test(wording) && !REVENUE.test(wording));
  const end = entries.findIndex(endsRevenue);
  const above = entries.slice(0, end < 0 ? undefined : end);
  const valued = above.filter(({ figure }) => figure);
  const total = valued.findLast(
    ({ role, wording }) => role === 'total' && !OTHER.test(wording) && !DEDUCTION.test(wording),
  );
  if (total) {
    const after = valued.slice(valued.indexOf(total) + 1);
    return [total, ...after.filter(({ role, wording }) => role === 'item' && DEDUCTION.test(wording))];
  }
  const isSection = entries[end]?.role !== 'total' || GROSS_PROFIT.test(entries[end].wording);
  const hasHeading = isSection && above.some(({ role, wording }) => role === 'heading' && REVENUE.test(wording));
  const isRevenue = ({ wording }: Entry): boolean =>
    hasHeading || DEDUCTION.test(wording) || (REVENUE.test(wording) && (isSection || !/fees|tax/.test(wording)));
  const lines = valued.filter((entry) => isRevenue(entry) && !OTHER.test(entry.wording));
  // Its total may stand above its lines.
  const [first, ...rest] = lines;
  return first && rest.length > 0 && netOf(rest)?.amount === first.figure?.amount ? [first] : lines;
}

function netOf(lines: Entry[]): Figure | undefined {
  const signedFigures = lines.flatMap(({ wording, figure }, index) =>
    figure && index > 0 && DEDUCTION.test(wording) ? computed(-Math.abs(figure.amount), figure) : (figure ?? []),
  );
  return addedUp(signedFigures);
}

/** "Net loss 12,000" is below zero, with a sign or without. */
function signed(entry: Entry | undefined): Figure | undefined {
  if (!entry?.figure) return undefined;
  const isLoss = /loss|deficit/.test(entry.wording) && !/income|profit|earnings|surplus/.test(entry.wording);
  return isLoss && entry.figure.amount > 0 ? { ...entry.figure, amount: negate(entry.figure.amount) } : entry.figure;
}
