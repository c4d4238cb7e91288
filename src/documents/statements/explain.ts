import type { StatementFacts } from '../statement-facts.ts';
import { countOf, type MoneyFormat } from './audit/wording.ts';
import type { Figure } from './layout/figures.ts';
import { ASSUMPTIONS, type Look } from './layout/looks.ts';
import type { Table } from './layout/tables.ts';
import type { Calendar } from './reading/calendar.ts';
import type { Reading } from './reading/choose-reading.ts';
import { type Basis, type Group, groupsOf, netOf } from './reading/postings.ts';

const BASES: Record<Basis, string> = {
  mark: 'the signs on the amounts',
  column: "the column's title",
  heading: 'the heading',
  contrast: 'having no sign where other rows have one',
  words: 'the descriptions',
  guess: 'the balances, where there are any',
};

const ASIDES = {
  repeat: 'they repeat rows printed elsewhere',
  memo: 'their heading marks them as a memo',
  stray: "they stand outside the account's tables",
  summary: 'it is a line of the summary',
};

export interface Findings {
  account: StatementFacts['account'];
  pages: number[];
  calendar: Calendar;
  tables: Table[];
  reading: Reading;
  tried: Reading[];
  money: MoneyFormat;
  look: Look;
}

/** Why a statement was read as it was, line by line. */
export function explainStatement({
  account,
  pages,
  calendar,
  tables,
  reading,
  tried,
  money,
  look,
}: Findings): string[] {
  const title = `Statement from page ${pages[0]}: ${account.type.replace('_', ' ')} account ${account.last4 ?? 'without a number'}.`;
  const setAside = [...look].map((one) => `It could be read only without assuming ${ASSUMPTIONS[one]}.`);
  const details = [
    ...setAside,
    explainCalendar(calendar),
    ...tables.map(explainTable),
    ...explainReading(reading, tried, money),
  ];
  return [title, ...details.map((line) => `  ${line}`)];
}

function explainTable({ entries, section, titles, role, sure }: Table): string {
  const heading = section ? `under "${section.title}"` : 'without a heading';
  const columns =
    titles.map((title) => `${title.words} (${title.role ?? 'unknown'})`).join(', ') || 'found by their content';
  const kind = sure ? `a table of ${role.replace('_', ' ')}` : 'loose lines';
  return `Page ${entries[0]?.line.page.number}: ${kind} ${heading}, ${countOf(entries.length, 'row')}. Columns: ${columns}.`;
}

function explainCalendar({ start, end, order }: Calendar): string {
  return `Period ${start ?? 'unknown'} to ${end ?? 'unknown'}; dates in figures are read ${order.replace('_', ' ')}.`;
}

function explainReading(best: Reading, tried: Reading[], money: MoneyFormat): string[] {
  const figure = (name: string, chosen: Figure | null): string =>
    chosen
      ? `${name} balance: "${chosen.label}" ${chosen.token.text} on page ${chosen.line.page.number}.`
      : `${name} balance: none printed.`;
  return [
    ...tried.map((reading) => `${reading === best ? 'Chosen' : 'Rejected'}: ${describe(reading)}.`),
    figure('Opening', best.opening),
    figure('Closing', best.closing),
    ...groupsOf(best.ledger.postings)
      .filter(({ aside, included }) => included || aside !== 'summary')
      .map((group) => explainGroup(group, money)),
  ];
}

function describe({ convention, order, addsUp, breaks, ledger }: Reading): string {
  return [
    `a minus is money ${convention.minusMeans === 1 ? 'in' : 'out'}`,
    `balances are ${convention.owed ? 'owed' : 'held'}`,
    `rows run ${order.name}`,
    addsUp === null ? 'no two balances to connect' : `${addsUp ? 'reaches' : 'misses'} the closing balance`,
    `${countOf(breaks, 'break')} in ${countOf(ledger.stretches.length, 'running balance')}`,
  ].join('; ');
}

function explainGroup({ postings, included, aside, basis, flipped }: Group, money: MoneyFormat): string {
  const sum = netOf(postings);
  const rows = `Page ${postings[0]?.row.entry.line.page.number}: ${countOf(postings.length, 'row')} worth ${money(sum)}`;
  if (!included) return `${rows} left out: ${aside ? ASIDES[aside] : 'the statement adds up only without them'}.`;
  const reason = flipped ? 'the balances' : BASES[basis];
  return `${rows}, signed by ${reason}${aside ? '; counted because the statement adds up only with them' : ''}.`;
}
