import {
  businessLine,
  caveats,
  concerns,
  coverageLine,
  dayName,
  inWords,
  noConcerns,
  sourcesOf,
  unreconciledWarning,
} from '../../books/workbook/wording.ts';
import type { CalendarDate } from '../../ledger/dates.ts';
import type { BookData } from '../../underwriting/book-data.ts';
import type { Decision } from '../decisions/schemas.ts';
import type { ListedOffer } from '../offers/offers.ts';
import { type Area, halves, type Item, list, paragraph, section, wholePage } from '../pdf/blocks.ts';
import { Pen } from '../pdf/pen.ts';
import { drawBalanceChart } from './balance-chart.ts';
import { drawKeyFigures, drawMonths, drawPositions, drawScreening } from './figures.ts';
import { decisionLines, offerLines, questionLines, rangeLine, revenuePath, tamperingVerdict } from './sentences.ts';

export interface SummaryDeal {
  name: string;
  status: string;
  notes: string;
  /** The one in force, whose data the summary is given. */
  decision: Decision | null;
  offer: ListedOffer | null;
  prepared_on: CalendarDate;
}

interface Limits {
  noteLines: number;
  tableRows: number;
}

const STATUS_WIDTH = 110;

/** Tried in turn until everything fits. The reasons for a decision are never shortened to make room. */
const LIMITS: Limits[] = [
  { noteLines: Infinity, tableRows: 13 },
  { noteLines: 8, tableRows: 7 },
  { noteLines: 3, tableRows: 7 },
  { noteLines: 2, tableRows: 4 },
];

/** The deal on one page. What is cut to fit says how much it leaves out. */
export async function buildSummary(
  book: BookData,
  deal: SummaryDeal,
  [limits, ...tighter] = LIMITS,
): Promise<Uint8Array> {
  const pen = await Pen.open();
  const area = wholePage();
  drawPage(pen, area, book, deal, limits as Limits);
  if (area.unfitted.length > 0 && tighter.length > 0) return buildSummary(book, deal, tighter);

  const leftOff = area.unfitted.filter(Boolean).join(', ');
  const footer = `Prepared ${dayName(deal.prepared_on)} with Underwright${leftOff && `. No room for: ${leftOff}`}`;
  pen.line(footer, area.x, area.bottom + 6, area.width, { size: 7, color: 'muted' });
  pen.document.setTitle(deal.name);
  pen.document.setProducer('Underwright');
  return pen.save();
}

function drawPage(pen: Pen, area: Area, book: BookData, deal: SummaryDeal, { noteLines, tableRows }: Limits): void {
  drawTitle(pen, area, book, deal);
  drawKeyFigures(pen, area, book, deal.decision?.figures);
  area.top += 5;
  for (const line of [revenuePath(book), rangeLine(book), tamperingVerdict(book)])
    if (line) paragraph(pen, area, line, 3);
  if (deal.decision) drawList(pen, area, 'Decision', decisionLines(deal.decision));
  if (deal.offer) drawList(pen, area, `Offer ${deal.offer.number}`, offerLines(deal.offer));
  if (deal.notes && section(pen, area, 'Notes')) paragraph(pen, area, deal.notes, noteLines);
  drawMonths(pen, area, book, tableRows);
  drawPositions(pen, area, book, tableRows);

  const [left, right] = halves(area);
  drawScreening(pen, left, book);
  drawList(
    pen,
    left,
    'What the figures leave out',
    caveats(book).map((text) => ({ text, mostLines: 3 })),
  );
  drawList(pen, right, 'Red flags', findings(book));
  drawList(pen, right, 'Open questions', questionLines(book));
  drawBalanceChart(pen, { ...area, top: Math.max(left.top, right.top) }, book);
}

function drawTitle(pen: Pen, area: Area, book: BookData, deal: SummaryDeal): void {
  pen.line(deal.name, area.x, area.top, area.width - STATUS_WIDTH, { size: 17, bold: true, color: 'navy' });
  const color = deal.status === 'declined' ? 'bad' : 'navy';
  pen.line(inWords(deal.status), area.x + area.width - STATUS_WIDTH, area.top + 5, STATUS_WIDTH, {
    size: 12,
    bold: true,
    color,
    align: 'right',
  });
  area.top += 25;
  paragraph(pen, area, businessLine(book), 2, { color: 'muted' });
  paragraph(pen, area, coverageLine(book), 1, { color: 'muted' });
  area.top += 6;

  const warning = unreconciledWarning(book);
  if (!warning) return;
  pen.box(area.x, area.top, area.width, 16, 'amber');
  pen.line(`* ${warning}`, area.x + 7, area.top + 3, area.width, { bold: true, color: 'bad' });
  area.top += 21;
}

function drawList(pen: Pen, area: Area, title: string, items: Item[]): void {
  if (items.length > 0 && section(pen, area, title)) list(pen, area, items);
}

function findings(book: BookData): Item[] {
  const flags = concerns(book).map(
    ({ severity, title, message }): Item => ({
      text: `${title}. ${message}`,
      color: severity === 'high' ? 'bad' : 'muted',
    }),
  );
  const differences = book.analytics.cross_checks.filter((check) => check.result === 'differs');
  const checks = differences.map((check) => ({
    text: `${check.title}. ${check.message} See ${sourcesOf(check, book.parsed)}.`,
  }));
  // The list is cut to fit, and a paper that the bank contradicts matters more than a lesser flag.
  const items = [
    ...flags.filter(({ color }) => color === 'bad'),
    ...checks,
    ...flags.filter(({ color }) => color !== 'bad'),
  ];
  return items.length > 0 ? items.map((item) => ({ ...item, mostLines: 3 })) : [{ text: noConcerns(book) }];
}
