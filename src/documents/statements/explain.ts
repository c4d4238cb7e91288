import type { StatementFacts } from '../facts/statement-facts.ts';
import { ASSUMPTIONS, type Relaxed } from '../tables/assumptions.ts';
import type { Figure } from '../tables/figures.ts';
import type { Table } from '../tables/transactions/find-tables.ts';
import { countOf, type MoneyFormat } from './audit/wording.ts';
import type { Calendar } from './ledger/calendar.ts';
import type { CandidateLedger } from './ledger/choose-ledger.ts';
import { type Basis, type Group, groupsOf, netOf } from './ledger/postings.ts';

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
  reading: CandidateLedger;
  tried: CandidateLedger[];
  money: MoneyFormat;
  relaxed: Relaxed;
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
  relaxed,
}: Findings): string[] {
  const title = `Statement from page ${pages[0]}: ${account.type.replace('_', ' ')} account ${account.last4 ?? 'without a number'}.`;
  const setAside = [...relaxed].map((one) => `Its layout is unusual: the reader did not assume ${ASSUMPTIONS[one]}.`);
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
  return `Period ${start ?? 'unknown'} to ${end ?? 'unknown'}; numeric dates are read ${order.replace('_', ' ')}.`;
}

function explainReading(best: CandidateLedger, tried: CandidateLedger[], money: MoneyFormat): string[] {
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

function describe({ convention, order, addsUp, breaks, ledger }: CandidateLedger): string {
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
