import type { CalendarDate } from '../../ledger/dates.ts';
import type { BookData } from '../../underwriting/book-data.ts';
import {
  businessLine,
  caveats,
  concerns,
  coverageLine,
  dayName,
  inWords,
  noConcerns,
  unreconciledWarning,
} from '../workbook/wording.ts';
import { drawBalanceChart } from './balance-chart.ts';
import { type Area, halves, heading, type Item, list, paragraph, wholePage } from './blocks.ts';
import { drawKeyFigures, drawMonths, drawPositions, drawScreening } from './figures.ts';
import { Pen } from './pen.ts';

export interface Deal {
  name: string;
  status: string;
  notes: string | null;
  decline_reasons: readonly string[];
  prepared_on: CalendarDate;
}

const STATUS_WIDTH = 110;
const DECISION_HEIGHT = 62;
/** A heading and one line under it. */
const SMALLEST_SECTION = 45;

/** The deal on one page. Long lists are cut to fit, and say how much they leave out. */
export async function buildSummary(book: BookData, deal: Deal): Promise<Uint8Array> {
  const pen = await Pen.open();
  pen.document.setTitle(deal.name);
  pen.document.setProducer('Underwright');
  const area = wholePage();
  pen.line(`Prepared ${dayName(deal.prepared_on)} with Underwright`, area.x, area.bottom + 6, area.width, {
    size: 7,
    color: 'muted',
  });

  drawTitle(pen, area, book, deal);
  drawKeyFigures(pen, area, book);
  drawDecision(pen, area, deal);
  drawMonths(pen, area, book);
  drawPositions(pen, area, book);

  const [left, right] = halves(area);
  drawScreening(pen, left, book);
  drawList(
    pen,
    left,
    'What the figures leave out',
    caveats(book).map((text) => ({ text })),
  );
  drawList(pen, right, 'Red flags', findings(book));
  drawBalanceChart(pen, { ...area, top: Math.max(left.top, right.top) }, book);
  return pen.save();
}

function drawTitle(pen: Pen, area: Area, book: BookData, deal: Deal): void {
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

function drawDecision(pen: Pen, area: Area, { notes, decline_reasons }: Deal): void {
  const whole = { ...area, bottom: area.top + DECISION_HEIGHT + 27 };
  const [left, right] = notes && decline_reasons.length > 0 ? halves(whole) : [whole, whole];
  drawList(
    pen,
    left,
    'Decline reasons',
    decline_reasons.map((text) => ({ text, color: 'bad', mostLines: 2 })),
  );
  if (notes) {
    heading(pen, right, 'Notes');
    paragraph(pen, right, notes, Infinity);
  }
  area.top = Math.max(left.top, right.top);
}

function drawList(pen: Pen, area: Area, title: string, items: Item[]): void {
  if (items.length === 0 || area.bottom - area.top < SMALLEST_SECTION) return;
  heading(pen, area, title);
  list(pen, area, items);
}

function findings(book: BookData): Item[] {
  const flags = concerns(book).map(
    ({ severity, title, message }): Item => ({
      text: `${title}. ${message}`,
      color: severity === 'high' ? 'bad' : 'muted',
    }),
  );
  const differences = book.analytics.cross_checks.filter((check) => check.result === 'differs');
  const items = [...flags, ...differences.map(({ title, message }) => ({ text: `${title}. ${message}` }))];
  return items.length > 0 ? items : [{ text: noConcerns(book) }];
}
