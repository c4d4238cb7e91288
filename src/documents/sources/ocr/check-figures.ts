import type { Box } from '../../facts/source.ts';
import { heightOf, middleOf, widthOf } from './blobs.ts';
import { type Cell, confidenceOf, inksOf, isBorneOut, vote } from './cells.ts';
import { amountColumns, dateColumns } from './columns.ts';
import { checkDateOrder } from './date-order.ts';
import type { OcrEngine } from './engine.ts';
import {
  isAccountLabel,
  isAmount,
  isDate,
  isMostlyDigits,
  tidy,
  withMonthOf,
  withSeparators,
  withSlash,
} from './figures.ts';
import type { Gray } from './gray.ts';
import { linePicture, RENDERINGS, type Rendering } from './line-picture.ts';
import type { Care } from './scanned-page.ts';

type Forms = (text: string) => string[];

/** References inside a description are many and matter little. A number nearly alone on its line may be the account. */
const MAX_LABELLED_INKS = 36;
const MARKS_AROUND = /^[^\p{L}\d]+|[^\p{L}\d]+$/gu;
const CONFIDENT = 85;
/** A well-formed figure that is read this well at once is left to the statement's sums. */
const CLEAR = 92;

/** Reads amounts, dates and short numbers a second time, and in three more ways where the two leave doubt. */
export async function checkFigures(engine: OcrEngine, page: Gray, cells: Cell[], care: Care): Promise<void> {
  const decimalMark = decimalMarkOf(cells);
  const asAmount: Forms = (text) => {
    const amount = isAmount(text) && markOf(text) === decimalMark ? text : withSeparators(text, decimalMark);
    return amount ? [amount] : [];
  };
  const forms = new Map<Cell, Forms>();
  for (const [index, cell] of cells.entries()) {
    if (isAmount(cell.text)) forms.set(cell, asAmount);
    else if (isDate(cell.text)) forms.set(cell, (text) => (isDate(text) ? [text] : []));
    else if (isNumberWorthChecking(cell, cells[index - 1], care)) forms.set(cell, asNumber(cell));
  }
  // Only a ledger, which has dates, prints cents on every amount. On a tax form, 269 is not 2.69.
  const isLedger = cells.filter((cell) => isDate(cell.text) && cell.segment.inks.length <= 12).length >= 2;
  for (const cell of isLedger ? amountColumns(cells).flat() : []) {
    cell.column = 'amount';
    forms.set(cell, asAmount);
  }
  const dates = dateColumns(cells);
  for (const column of dates) {
    const asDate = asDateLike(column.map((cell) => cell.text).filter(isDate));
    for (const cell of column) {
      cell.column = 'date';
      forms.set(cell, asDate);
    }
  }

  const wanted = [...forms].filter(([cell, formsOf]) => care === 'close' || !isClear(cell, formsOf));
  await Promise.all(wanted.map(([cell, formsOf]) => lookAgain(engine, page, cell, formsOf, care)));
  for (const cell of cells) if (isAmount(cell.text)) checkMinus(cell);
  for (const column of dates) checkDateOrder(column);
}

function isClear(cell: Cell, forms: Forms): boolean {
  const isWhole = inksOf(cell).length <= cell.text.replaceAll(' ', '').length;
  return isWhole && confidenceOf(cell) >= CLEAR && forms(cell.text)[0] === cell.text && !withMinusOfInk(cell);
}

async function lookAgain(engine: OcrEngine, page: Gray, cell: Cell, forms: Forms, care: Care): Promise<void> {
  const read = async (rendering: Rendering): Promise<void> => {
    const words = await engine.readLine(linePicture(page, cell.ink, rendering));
    const confidence = words.length > 0 ? Math.min(...words.map((word) => word.confidence)) : 0;
    cell.readings.push({ text: tidy(words.map((word) => word.text).join(' ')), confidence });
  };
  for (const rendering of RENDERINGS.slice(1)) {
    await read(rendering);
    const agree = cell.readings.every(({ text }) => forms(text)[0] === cell.text);
    const enough =
      care === 'close' ? cell.readings.every(({ confidence }) => confidence >= CONFIDENT) : isBorneOut(cell);
    if (agree && enough) break;
  }
  vote(cell, forms);
}

/** OCR often passes over a minus sign, which the shape of the ink still shows. */
function withMinusOfInk(cell: Cell): string | null {
  const { baseline, capHeight } = cell.segment;
  const isDash = (ink: Box | undefined): boolean =>
    ink !== undefined &&
    heightOf(ink) < 0.35 * capHeight &&
    widthOf(ink) > 1.5 * heightOf(ink) &&
    Math.abs(baseline - 0.45 * capHeight - middleOf(ink)) < 0.22 * capHeight;
  const inks = inksOf(cell);
  const signed = isDash(inks[0]) ? `-${cell.text}` : isDash(inks.at(-1)) ? `${cell.text}-` : null;
  return signed && !cell.text.includes('-') && isAmount(signed) ? signed : null;
}

function checkMinus(cell: Cell): void {
  const signed = withMinusOfInk(cell);
  if (!signed) return;
  if (cell.rivals.includes(signed)) {
    cell.rivals = [cell.text, ...cell.rivals.filter((rival) => rival !== signed)];
    cell.text = signed;
  } else {
    cell.rivals.unshift(signed);
    cell.sure = false;
  }
}

function isNumberWorthChecking(cell: Cell, before: Cell | undefined, care: Care): boolean {
  const { text, segment, readings } = cell;
  if (!isMostlyDigits(text)) return false;
  if (isAccountLabel(before?.text ?? '')) return true;
  const mayBeFigure = /\d[.,/]\d|\$|^20\d\d\W?$/.test(text) && text.length <= 14;
  if (care === 'quick') return mayBeFigure || segment.inks.length - inksOf(cell).length <= 1;
  const doubtful = (readings[0]?.confidence ?? 0) < CONFIDENT;
  return mayBeFigure || (segment.inks.length <= MAX_LABELLED_INKS && (doubtful || segment.inks.length <= 20));
}

/** Points and slashes are lost far more often than imagined, so a reading that has them outranks those without. */
function asNumber(cell: Cell): Forms {
  const isFigure = (text: string): boolean => isAmount(text) || isDate(text);
  return (text) => {
    const figureSeen = cell.readings.some((reading) => isFigure(reading.text) && reading.confidence >= 50);
    return (figureSeen ? isFigure(text) : isMostlyDigits(text)) ? [text] : [];
  };
}

/** Dates in one column share a form: the same separators, and leading zeros on all or none. */
function asDateLike(dates: string[]): Forms {
  const padded = dates.filter((date) => /^0|[/-]0\d(\D|$)/.test(date));
  const model = padded[padded.length >> 1] ?? dates[dates.length >> 1] ?? '';
  const allOneLength = dates.filter((date) => date.length === model.length).length >= 0.8 * dates.length;
  const isShort = (text: string): boolean => padded.length > 1 && allOneLength && text.length < model.length;
  return (read) => {
    const text = withMonthOf(isDate(read) ? read : read.replace(MARKS_AROUND, ''), dates);
    return isDate(text) && !isShort(text) ? [text] : [...new Set(withSlash(text, model))];
  };
}

function markOf(amount: string): string | undefined {
  return /([.,])\d\d\D*$/.exec(amount)?.[1];
}

function decimalMarkOf(cells: Cell[]): '.' | ',' {
  const marks = cells.filter((cell) => isAmount(cell.text)).map((cell) => markOf(cell.text));
  return marks.filter((mark) => mark === ',').length > 0.6 * marks.length ? ',' : '.';
}
