import { groupBy } from '../../common/collections.ts';
import { UnreadableFile } from '../facts/facts.ts';
import type { Severity, Signal } from '../facts/signals.ts';
import type { Box } from '../facts/source.ts';
import { linesOf, phrasesOf, textOf } from '../sources/lines.ts';
import type { PageText, Word } from '../sources/page-text.ts';
import { openPdf, type Pdf } from '../sources/pdf/open-pdf.ts';
import { readPageText } from '../sources/pdf/page-words.ts';
import { maskPossibleSsns } from '../values/ssn.ts';
import { holdsAmount, liesAcross, quoted } from './evidence.ts';
import type { SurveyedPage } from './overlays.ts';

const END_OF_FILE = '%%EOF';
const MAX_TRIES = 4;

/** An incremental save appends to a PDF and leaves what it replaced. This reads the oldest version and compares. */
export async function revisionSignals(
  bytes: Buffer,
  password: string | undefined,
  pages: SurveyedPage[],
): Promise<Signal[]> {
  const typeset = pages.filter(({ text, survey }) => text.origin === 'text' && !survey.scanned);
  if (typeset.length === 0) return [];
  for (const end of revisionEnds(bytes).slice(0, MAX_TRIES)) {
    const original = await readRevision(bytes.subarray(0, end), password);
    if (original) return compare(original, typeset, pages.length);
  }
  return [];
}

/** The first marker of a linearised file ends its index, not a version of it. */
function revisionEnds(bytes: Buffer): number[] {
  const ends: number[] = [];
  for (let at = bytes.indexOf(END_OF_FILE); at >= 0; at = bytes.indexOf(END_OF_FILE, at + 1)) {
    if (/startxref\s+0*[1-9]\d*\s*$/.test(bytes.toString('latin1', Math.max(0, at - 60), at))) {
      ends.push(at + END_OF_FILE.length);
    }
  }
  return ends.slice(0, -1);
}

async function readRevision(bytes: Buffer, password: string | undefined): Promise<PageText[] | null> {
  let pdf: Pdf | undefined;
  try {
    const opened = await openPdf(bytes, password);
    pdf = opened;
    const pages = Array.from({ length: opened.pageCount }, (_, index) => readPageText(opened, index + 1));
    return pages.some(({ words }) => words.length > 0) ? pages : null;
  } catch (error) {
    if (error instanceof UnreadableFile) return null;
    throw error;
  } finally {
    pdf?.close();
  }
}

function compare(original: PageText[], current: SurveyedPage[], pageCount: number): Signal[] {
  const changes = current.flatMap((page) => {
    const before = original.length === pageCount ? original[page.text.number - 1] : mostAlike(page.text, original);
    return before?.words.length ? changesOn(page, before) : [];
  });
  if (original.length <= pageCount) return changes;
  const message = 'An earlier version inside the file has more pages.';
  const evidence = `It had ${original.length} pages; the file now has ${pageCount}.`;
  return [...changes, { code: 'earlier_revision', severity: 'low', message, page: null, box: null, evidence }];
}

/** Pages were added or removed, so numbers no longer match. A page with no near twin is a new one. */
function mostAlike(page: PageText, original: PageText[]): PageText | undefined {
  const near = original.slice(Math.max(0, page.number - 20), page.number + 20);
  return near.find((before) => without(page.words, before.words).length < 0.15 * page.words.length);
}

/** The words of `words` that `others` does not have in the same place. */
function without(words: Word[], others: Word[]): Word[] {
  const byText = groupBy(others, ({ text }) => text);
  const isAt = (box: Box, other: Word): boolean =>
    Math.abs(box[0] - other.box[0]) + Math.abs(box[1] - other.box[1]) < 3;
  return words.filter(({ text, box }) => !byText.get(text)?.some((other) => isAt(box, other)));
}

function changesOn(page: SurveyedPage, before: PageText): Signal[] {
  const removed = without(before.words, page.text.words);
  const added = without(page.text.words, before.words);
  // Saving again may move or rescale a whole page without changing a word.
  if (sortedText(removed) === sortedText(added)) return [];
  const phrases = (words: Word[]): { text: string; box: Box }[] => linesOf({ words }).flatMap(phrasesOf);
  const sameLine = (box: Box): string => textOf(added.filter((word) => liesAcross(box, word.box)));
  const replaced = phrases(removed).map(({ text, box }) => ({ box, was: text, now: sameLine(box) }));
  const inserted = phrases(added)
    .filter(({ box }) => !removed.some((word) => liesAcross(word.box, box)))
    .map(({ text, box }) => ({ box, was: '', now: text }));
  return [...replaced, ...inserted].flatMap(({ box, was, now }): Signal[] => {
    const severity = severityOf(was, now, box, page);
    if (!severity) return [];
    const message = 'An earlier version inside the file says something else here.';
    const evidence = `It ${was ? `said ${quoted(maskPossibleSsns(was))}` : 'was blank'}; it ${now ? `now says ${quoted(now)}` : 'is now blank'}.`;
    return [{ code: 'earlier_revision', severity, message, page: page.text.number, box, evidence }];
  });
}

function sortedText(words: Word[]): string {
  return [...textOf(words).replaceAll(' ', '')].sort().join('');
}

function severityOf(was: string, now: string, box: Box, { rows }: SurveyedPage): Severity | null {
  // A form is filled in by adding to it.
  if (!rows) return /\d,\d{3}|\d\.\d\d/.test(was) && now ? 'medium' : null;
  const inRow = rows.some((row) => liesAcross(box, row));
  if (holdsAmount(was) || (inRow && holdsAmount(now))) return 'high';
  if (was && now) return inRow ? 'high' : 'medium';
  // Words taken out are a redaction, and words put in are a stamp or a note.
  return 'low';
}
