import { type CellLine, textOfCells } from '../../../tables/cells.ts';
import { isFigure } from '../../../tables/grids.ts';
import { NO_PERIOD, type Period, periodIn } from './periods.ts';

export const HEADING_LINES = 14;
/** The day it was printed, or the business began, is not the period that it covers. */
const OTHER_DATE = /printed|generated|prepared|created|run (?:date|on)|\d:\d\d|since|est\.|©/i;
const NAMES_PERIOD = /\bas (?:of|at)\b|period|\bend(?:ed|ing)\b|\bmonth\b|through/i;
const SCALES: [number, RegExp][] = [
  [
    1000,
    /\bin thousands\b|\bthousands of (?:\S+ )?dollars|(?:\$|usd|\(|\bin |['’]) ?['’]?000(?:['’]?s)?(?![\d,.-]|\) ?\d)|\b000['’]?s\b|\bin \$?k\b|\(\$k\)/i,
  ],
  [1_000_000, /\bin millions\b|\(\$mm?\)/i],
];

/** From the heading: a date that is called the period, or else a span, or else any date. */
export function periodOf(lines: CellLine[]): Period {
  const top = lines.slice(0, HEADING_LINES);
  const firstRow = top.findIndex(
    (line) => line.length > 1 && line.some((cell) => isFigure(cell) && /[.,]\d\d/.test(cell.text)),
  );
  const texts = top.slice(0, firstRow < 0 ? undefined : firstRow).flatMap((line) => {
    const cells = line.filter(({ text }) => !OTHER_DATE.test(text));
    const isOneSentence =
      line.length === 1 || line.some(({ text }) => NAMES_PERIOD.test(text) || /:$|^(?:to|-)$/i.test(text));
    if (isOneSentence) return cells.length === line.length ? textOfCells(cells) : cells.map(({ text }) => text);
    // Several dates on a line head its columns.
    const dated = cells.filter(({ text }) => periodIn(text).end);
    return dated.length === 1 && !line.some(isFigure) ? dated.map(({ text }) => text) : [];
  });
  // "Years ended December 31," may have its years on the next line.
  const years = top.flat().flatMap(({ text }) => (/^20\d\d$/.test(text) ? text : []));
  const whole = texts.map((text) => (/\d,$/.test(text) ? [text, ...years].join(' ') : text));
  const rank = (text: string): number =>
    2 * Number(NAMES_PERIOD.test(text)) + Number(/[a-z]{3} .*\d|\d.* \d/i.test(text) && periodIn(text).start !== null);
  const [named] = whole.filter((text) => periodIn(text).end).sort((a, b) => rank(b) - rank(a));
  return named ? periodIn(named) : NO_PERIOD;
}

/** The first that is named: "in millions, except shares in thousands". */
export function scaleOf(lines: CellLine[]): number {
  const notes = lines.flatMap((line) => (line.some(isFigure) ? [] : textOfCells(line))).join('\n');
  const named = SCALES.map(([scale, words]) => ({ scale, at: notes.search(words) })).filter(({ at }) => at >= 0);
  return named.sort((a, b) => a.at - b.at)[0]?.scale ?? 1;
}
