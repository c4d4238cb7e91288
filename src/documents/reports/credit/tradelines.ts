import { groupBy } from '../../../common/collections.ts';
import { type Cents, formatMoney, sumOf, ZERO } from '../../../ledger/money.ts';
import type { CreditReportFacts, Tradeline } from '../../facts/form-facts.ts';
import type { Printed } from '../fields/form-page.ts';
import { type Entry, entriesOf, entriesUnder, type Piece, valuesOf } from '../fields/labelled-values.ts';
import { parseText, parseWrittenMoney } from '../fields/values.ts';
import { type CreditKey, type CreditRow, type CreditSection, headingOf, isTableHeading } from './credit-labels.ts';

type Entries = Entry<CreditKey>[];

const OF_AN_ACCOUNT = new Set<string>([
  'creditor',
  'account',
  'type',
  'status',
  'balance',
  'credit_limit',
  'high_credit',
  'monthly_payment',
  'past_due',
  'detail',
]);
/** Headings between an account's name and its figures. */
const INSIDE_AN_ACCOUNT = /^(?:account (?:info(?:rmation)?|details)|summary|overview|balance histor(?:y|ies))$/i;
/** Words of labels that nobody asked about, and of no creditor's name. */
const NAMES_A_FIELD = /\b(?:payment|balance|date|ratio|owner|amount|months|history|status|reported)\b|^(?:you|this)\b/i;
const MAY_LIST_ACCOUNTS = new Set<CreditSection | undefined>(['top', 'summary', 'accounts', 'other']);

/** The accounts of a report, from its tables or else from its blocks of labelled values. */
export function readTradelines(rows: CreditRow[], sections: CreditSection[]): Tradeline[] {
  const listing = rows.filter((_, index) => MAY_LIST_ACCOUNTS.has(sections[index]));
  const tabled = fromTables(listing);
  const blocked = fromBlocks(listing.filter((row) => !isTableHeading(row) && !standsUnderName(row)));
  // A report that has both lists each account in a summary and again in detail.
  return blocked.length >= tabled.length ? blocked : tabled;
}

function standsUnderName({ text, pieces }: CreditRow): boolean {
  const isAside = pieces.length > 1 && pieces[0]?.label && !pieces.some(({ label }) => OF_AN_ACCOUNT.has(label ?? ''));
  return INSIDE_AN_ACCOUNT.test(text) || Boolean(isAside);
}

/** What the report prints wins. What it does not print is added up from its accounts, if all of them were read. */
export function addUpTradelines({ fields, sources, tradelines, doubts }: CreditReportFacts): void {
  const printedCount = fields.tradeline_count ?? tradelines.length;
  if (printedCount !== tradelines.length) {
    doubts.push(`The report counts ${printedCount} accounts, and ${tradelines.length} were read.`);
  }
  const [first] = tradelines;
  if (!first || printedCount !== tradelines.length) return;
  const computed = { ...first.source, read_by: 'computed' as const };
  fields.tradeline_count = printedCount;
  sources.tradeline_count ??= computed;

  for (const [key, part] of [
    ['total_balance', 'balance'],
    ['total_monthly_payment', 'monthly_payment'],
  ] as const) {
    if (tradelines.every((line) => line[part] === null)) continue;
    const sum = sumOf(tradelines, (line) => line[part] ?? ZERO);
    const total = fields[key] ?? sum;
    fields[key] = total;
    sources[key] ??= computed;
    // Each balance may be rounded to the dollar.
    if (Math.abs(total - sum) <= 100 * tradelines.length) continue;
    doubts.push(
      `The ${key.replaceAll('_', ' ')} is printed as ${formatMoney(total)}; the accounts add up to ${formatMoney(sum)}.`,
    );
  }
}

/** An account is named by its own cell, or by the title of a table that holds it alone, or failing those by its kind. */
function fromTables(rows: CreditRow[]): Tradeline[] {
  const named: Tradeline[] = [];
  const unnamed: Tradeline[] = [];
  let headings: Piece<CreditKey>[] = [];
  for (const [index, row] of rows.entries()) {
    if (isTableHeading(row)) headings = isTableOfTotals(row) ? [] : row.pieces;
    else if (headingOf(row)) headings = [];
    else if (headings.length > 0 && row.pieces.length > 2 && !/^(?:sub|grand )?totals?\b/i.test(row.text)) {
      const entries = entriesUnder(headings, row, index);
      const [kind] = valuesOf(entries, 'type');
      const name = nameIn(entries, 'subject_name') ?? titleOfOwnTable(rows, index, headings);
      if (name) named.push(...tradelineOf(name, entries));
      else if (kind) unnamed.push(...tradelineOf(kind, entries));
    }
  }
  // Beside named accounts, rows that give only a kind are a summary of them.
  return named.length > 0 ? named : unnamed;
}

function isTableOfTotals({ pieces }: CreditRow): boolean {
  // A first column headed "#" numbers the rows.
  return pieces.slice(1).some(({ text }) => /^(?:count|#|number|total)$|^(?:#|number|no\.) of|^total /i.test(text));
}

/** "Account" may label a name or a number. */
function nameIn(entries: Entries, ...alsoUnder: CreditKey[]): Printed | null {
  return (
    valuesOf(entries, 'creditor', 'account', ...alsoUnder).find((value) => /[a-wyz]/i.test(value?.text ?? '')) ?? null
  );
}

function titleOfOwnTable(rows: CreditRow[], index: number, headings: Piece<CreditKey>[]): Printed | null {
  const [above, heading, , below] = [-2, -1, 0, 1].map((step) => rows[index + step]);
  const isOnlyRow = heading?.pieces === headings && !/\$ ?\d/.test(below?.text ?? '');
  return (isOnlyRow && above?.pieces.length === 1 && !headingOf(above) && above.pieces[0]) || null;
}

/** A block ends where a name is given or a label comes round again. Without a label, its name is the line above it. */
function fromBlocks(rows: CreditRow[]): Tradeline[] {
  const entries = entriesOf(rows).filter(({ key }) => OF_AN_ACCOUNT.has(key));
  const blocks: { name: Printed | null; entries: Entries }[] = [];
  const titles = titlesOf(entries, rows);
  for (const [index, entry] of entries.entries()) {
    const block = blocks.at(-1);
    const title = titles[index] ?? null;
    const repeated = entry.key !== 'detail' && block?.entries.some(({ label }) => label.text === entry.label.text);
    const hasBalance = block?.entries.some(({ key }) => key === 'balance');
    // Where accounts are named by a label, that label alone starts the next.
    const isNamed = block?.entries.some(({ key }) => key === 'creditor') && entry.key !== 'creditor';
    if (!block || repeated || (title && !isNamed && (hasBalance || !block.name)))
      blocks.push({ name: title, entries: [entry] });
    else block.entries.push(entry);
  }
  return blocks.flatMap(({ name, entries }) => {
    const creditor = nameIn(entries) ?? name ?? valuesOf(entries, 'type')[0];
    return creditor ? tradelineOf(creditor, entries) : [];
  });
}

/** A label that nobody asked about looks like a name. But it comes once for every account, or no balance follows it. */
function titlesOf(entries: Entries, rows: CreditRow[]): (Printed | null)[] {
  const found = entries.map((entry, index) => titleAbove(entry, entries[index - 1], rows, entries));
  const uses = groupBy(found, (title) => title?.text);
  const balances = groupBy(
    entries.filter(({ key }) => key === 'balance'),
    ({ label }) => label.text,
  );
  const accounts = Math.max(2, ...[...balances.values()].map(({ length }) => length));
  const hasRivals = uses.size > 2;
  const titles = found.map((title) => (hasRivals && (uses.get(title?.text)?.length ?? 0) >= accounts ? null : title));
  return titles.map((title, index) => {
    const end = titles.findIndex((other, at) => at > index && other);
    const own = title ? entries.slice(index, end < 0 ? undefined : end) : [];
    const sharesRow = rows[entries[index]?.row ?? -1]?.pieces[0] === title;
    return sharesRow && !own.some(({ key }) => key === 'balance') ? null : title;
  });
}

function titleAbove(
  entry: Entry<CreditKey>,
  previous: Entry<CreditKey> | undefined,
  rows: CreditRow[],
  entries: Entries,
): Printed | null {
  if (previous?.row === entry.row) return null;
  const [opening] = rows[entry.row]?.pieces ?? [];
  if (opening?.label === null) return NAMES_A_FIELD.test(opening.text) ? null : opening;
  const above = entry.row - 1 === previous?.row ? undefined : rows[entry.row - 1];
  const [title] = above?.pieces ?? [];
  if (!above || !title || above.pieces.length > 3 || headingOf(above) || /^page \d/i.test(title.text)) return null;
  const isTitle = title.label === null || (title.label === 'unknown' && above.pieces.length === 1);
  return isTitle &&
    !NAMES_A_FIELD.test(title.text) &&
    /\p{L}{2}/u.test(title.text) &&
    !entries.some(({ value }) => value === title)
    ? title
    : null;
}

/** "$1,200 as of 03/2026", or "$1,200 / $5,000" for a balance and its limit. */
function leadingAmount(text: string): Cents | null {
  return parseWrittenMoney(text) ?? parseWrittenMoney(/^\$[\d,.]+(?= ?\/| as of| \()/.exec(text)?.[0] ?? '');
}

function tradelineOf(name: Printed, entries: Entries): Tradeline[] {
  const texts = (...keys: CreditKey[]): string[] => valuesOf(entries, ...keys).flatMap((value) => value?.text ?? []);
  const money = (...keys: CreditKey[]): Cents | null =>
    texts(...keys)
      .map(leadingAmount)
      .find((amount) => amount !== null) ?? null;
  const words = (key: CreditKey): string | null =>
    [...new Set(texts(key).map(parseText).filter(Boolean))].join('; ') || null;
  const creditor = parseText(name.text.replace(/^\d\d?[.)]\d{0,2} |:$/g, ''));
  const [balance, credit_limit, status] = [money('balance'), money('credit_limit', 'high_credit'), words('status')];
  // A closed account may print no balance. A bureau that does not report the account prints nothing at all.
  if (!creditor || (balance === null && (credit_limit === null || status === null))) return [];
  const [monthly_payment, past_due] = [money('monthly_payment'), money('past_due')];
  return [
    { creditor, type: words('type'), status, balance, credit_limit, monthly_payment, past_due, source: name.source },
  ];
}
