import type { Cell, CellStyle } from 'hucre';
import { type CalendarDate, dayNumber } from '../../ledger/dates.ts';
import { type Cents, toUnits } from '../../ledger/money.ts';
import { UNKNOWN, UNRECONCILED } from './wording.ts';

/** A formula carries its result, so that previews and scripts which do not calculate still show it. */
export interface Formula {
  formula: string;
  cached: number | string;
}

/** Null is a figure that cannot be known. Text is always stored as text, whatever it begins with. */
export type Content = string | number | Formula | null;

const NUMBER_FORMATS = {
  text: '@',
  prose: '@',
  label: 'General',
  money: '#,##0.00_);[Red](#,##0.00)',
  /** Leaves the zeros of a per-row column blank. */
  sparse_money: '#,##0.00_);[Red](#,##0.00);""',
  count: '#,##0_)',
  decimal: '0.0#_)',
  ratio: '0.0%_)',
  multiple: '0.00"x"_)',
  date: 'yyyy-mm-dd',
  month: 'mmm yyyy',
};
export type Format = keyof typeof NUMBER_FORMATS;

export const FONT = { name: 'Arial', size: 10 };
const NAVY = { rgb: '1F3551' };
const RULE = { style: 'thin', color: { rgb: 'D9DEE5' } } as const;
const fill = (rgb: string): CellStyle['fill'] => ({ type: 'pattern', pattern: 'solid', fgColor: { rgb } });

const STYLES = {
  plain: { font: FONT, border: { bottom: RULE } },
  title: { font: { ...FONT, size: 16, bold: true, color: NAVY } },
  note: { font: { ...FONT, color: { rgb: '5B6675' } } },
  heading: { font: { ...FONT, bold: true, color: { rgb: 'FFFFFF' } }, fill: fill(NAVY.rgb) },
  total: { font: { ...FONT, bold: true }, fill: fill('EEF1F5'), border: { bottom: RULE } },
  input: { font: { ...FONT, color: { rgb: '0B4FD0' } }, border: { bottom: RULE } },
  good: { font: { ...FONT, color: { rgb: '17663A' } }, border: { bottom: RULE } },
  warning: { font: { ...FONT, bold: true, color: { rgb: '9A3412' } }, fill: fill('FFF1DB'), border: { bottom: RULE } },
} satisfies Record<string, CellStyle>;
export type StyleName = keyof typeof STYLES;

/** Spreadsheets count days from the end of 1899. */
const SERIAL_OF_1970 = 25_569;
const LONGEST_TEXT = 32_000;

const styles = new Map<string, CellStyle>();

export function styleOf(format: Format, styleName: StyleName): CellStyle {
  const key = `${format} ${styleName}`;
  const isLeft = ['text', 'prose', 'label', 'date', 'month'].includes(format);
  const style = styles.get(key) ?? {
    ...STYLES[styleName],
    // Excel shows long text in a text-formatted cell as ####.
    numFmt: format === 'prose' ? 'General' : NUMBER_FORMATS[format],
    alignment: {
      horizontal: isLeft ? 'left' : 'right',
      vertical: 'center',
      wrapText: format === 'prose' || styleName === 'heading',
      ...(isLeft && { indent: 1 }),
    },
  };
  styles.set(key, style);
  return style;
}

export function toCell(
  content: Content,
  format: Format,
  styleName: StyleName = 'plain',
): Partial<Cell> & { value: string | number | null } {
  const style = styleOf(format, content === UNRECONCILED ? 'warning' : styleName);
  if (content === null) return { value: UNKNOWN, style };
  if (typeof content === 'number') return { value: content, style };
  if (typeof content === 'object')
    return { value: null, formula: content.formula, formulaResult: content.cached, style };
  // The writer takes text such as #REF! for an error value, which would spread through the totals.
  return { value: content.slice(0, LONGEST_TEXT).replace(/^#[A-Z/0_]+[!?]?$/, '$& ') || null, style };
}

/** A formula for a known figure. An unknown one gets none, since it would calculate to 0. */
export function live(formula: string, cached: number | null): Content {
  return cached === null ? null : { formula, cached };
}

export function liveMoney(formula: string, amount: Cents | null): Content {
  return live(`ROUND(${formula},2)`, money(amount));
}

export function liveRatio(part: string, whole: string, cached: number | null): Content {
  return {
    formula: `IF(AND(ISNUMBER(${part}),N(${whole})>0),ROUND(${part}/${whole},4),"${UNKNOWN}")`,
    cached: cached ?? UNKNOWN,
  };
}

export function money(amount: Cents | null): number | null {
  return amount === null ? null : toUnits(amount);
}

export function serial(date: CalendarDate | null): number | null {
  return date === null ? null : dayNumber(date) + SERIAL_OF_1970;
}

export function mark(unreconciled: boolean): string {
  return unreconciled ? UNRECONCILED : '';
}

/** Spreadsheets do not grow a row to fit text that was written into the file. */
export function heightFor(text: string, width: number): number {
  return 5 + 13 * Math.max(1, Math.ceil(text.length / (width * 0.95)));
}
