import { z } from 'zod';
import { AppError } from '../../platform/errors.ts';

const RANGE = String.raw`\d+(\s*-\s*\d*)?`;

/** Offered as text, but a number or a list of numbers means the same. */
export const pagesSchema = z.preprocess(
  (value) => (typeof value === 'number' || Array.isArray(value) ? String(value) : value),
  z
    .string()
    .max(500)
    .refine(
      (text) => new RegExp(String.raw`^\s*${RANGE}(\s*,\s*${RANGE})*\s*$`).test(text),
      'Write it as 3, 2-5 or 1,4,21-',
    )
    .describe('Such as "3", "2-5" or "21-". By default, from the first'),
);

export function firstPageOf(pages = '1'): number {
  return Number.parseInt(pages, 10);
}

/** The pages asked for, in order, without those past the end. */
export function selectPages(pages: string | undefined, pageCount: number): number[] {
  const selected = (pages ?? '1-').split(',').flatMap((range) => {
    const [from = '', to = from] = range.split('-').map((end) => end.trim());
    const first = Math.max(1, Number(from));
    const last = Math.min(pageCount, to === '' ? pageCount : Number(to));
    return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);
  });
  if (selected.length === 0) throw new AppError('invalid_input', `There are no such pages: the last is ${pageCount}.`);
  return [...new Set(selected)];
}

/** Says what was shown and how to get the rest. */
export function noteOnPages(shown: number[], pageCount: number): string {
  const last = Math.max(...shown);
  const said = `${shown.length === 1 ? 'Page' : 'Pages'} ${asRanges(shown)} of ${pageCount}.`;
  return last < pageCount
    ? `${said} ${pageCount - last} more remain: call again with pages "${last + 1}-${pageCount}".`
    : said;
}

function asRanges(pages: number[]): string {
  const runs: number[][] = [];
  for (const page of pages) {
    const run = runs.at(-1);
    if (run?.at(-1) === page - 1) run.push(page);
    else runs.push([page]);
  }
  return runs.map((run) => (run.length > 1 ? `${run[0]}-${run.at(-1)}` : run[0])).join(', ');
}
