import type { ReportKind } from '../../facts/financial-facts.ts';
import { isFinancialReport, type Paper, paperTitled } from '../../kinds/evidence.ts';
import type { CellLine } from '../../tables/cells.ts';
import { isFigure, isLabel } from '../../tables/grids.ts';
import { HEADING_LINES, periodOf } from './lines/heading.ts';

/** The lines of one paper. Its kind is null for a paper that is not read, such as a statement of cash flows. */
export interface Part {
  kind: ReportKind | null;
  lines: CellLine[];
}

const LAST_LINE = /total|\bnet\b|profit|loss|\bend(?:ing)?\b|margin|per share/i;

/** A title starts a new paper, unless it only repeats at the top of the next page. */
export function addParts(parts: Part[], kind: ReportKind | null, lines: CellLine[]): void {
  const titles = lines.map(titleOn);
  const starts = titles.flatMap((title, at) =>
    title && (kind === 'processor_statement' ? at < HEADING_LINES : followsAnEnd(lines, at)) ? at : [],
  );
  const [first] = starts;
  const opensPage = first !== undefined && lines.slice(0, first).filter((line) => line.some(isFigure)).length < 2;
  const cuts = [0, ...starts.slice(opensPage ? 1 : 0)];
  for (const [index, from] of cuts.entries()) {
    const title = titles[index === 0 && opensPage ? first : from];
    const own =
      kind === 'processor_statement' || !title ? kind : isFinancialReport(title) ? title : index > 0 ? null : kind;
    const part = { kind: own, lines: lines.slice(from, cuts[index + 1]) };
    const last = parts.at(-1);
    if (last && last.kind === own && continues(part, last)) last.lines.push(...part.lines);
    else parts.push(part);
  }
}

function continues(part: Part, last: Part): boolean {
  const [own, earlier] = [periodOf(part.lines), periodOf(last.lines)];
  return !own.end || !earlier.end || (own.end === earlier.end && own.start === earlier.start);
}

/** In the middle of a report, "Petty cash" is an account and not another paper's title. */
function followsAnEnd(lines: CellLine[], at: number): boolean {
  const rows = lines.slice(0, at).filter((line) => line.some(isFigure));
  const label = rows.at(-1)?.find(isLabel);
  return rows.length < 2 || !label || LAST_LINE.test(label.text) || isFinancialReport(titleOn(lines[at] ?? []) ?? '');
}

function titleOn(line: CellLine): Paper | undefined {
  return line.some(isFigure) || line.length > 3 ? undefined : line.map(({ text }) => paperTitled(text)).find(Boolean);
}
