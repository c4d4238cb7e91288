import { onDisplayedPages } from './displayed-places.ts';
import type { DocumentFacts, DocumentKind, ReadHooks, ReadOptions } from './facts.ts';
import type { FoundStatements } from './find-statements.ts';
import { findStatements } from './find-statements.ts';
import { kindQuestion } from './kinds/admit.ts';
import { LIMITS } from './limits.ts';
import { hasGaps, isStatementKind, kindOfStatement, outcomeOf } from './outcome.ts';
import { readForms } from './reports/read-forms.ts';
import { mayHidePrint } from './sources/ocr/text-layer.ts';
import type { PagedFile } from './sources/paged-file.ts';
import { readPages, withOcr } from './sources/read-pages.ts';
import { findSsnPlaces } from './ssn-places.ts';
import { DATE_ORDER_DOUBT } from './statements/read-statements.ts';
import type { Score } from './statements/scorer.ts';
import { choose, FAULTS, faultsOf } from './statements/scorer.ts';
import { inspectFile } from './tampering/inspect.ts';
import { surveyPage } from './tampering/page-survey.ts';

/** Reads a PDF or picture, which may bundle several statements and forms. */
export async function readPagedFile(
  file: PagedFile,
  bytes: Uint8Array,
  options: ReadOptions,
  hooks: ReadHooks,
): Promise<DocumentFacts> {
  const { pdf } = file;
  const first = findStatements(await readPages(file, hooks, surveyPage), options, hooks);
  const reading = await retryByOcr(file, first, options, hooks);
  const { pages, kinds, statements } = reading;
  const question = kindQuestion(reading.unsure);
  const isDateOrderOpen = statements.some(({ doubts }) => doubts.includes(DATE_ORDER_DOUBT));
  const findings = {
    format: pdf ? 'pdf' : 'image',
    needs: question.length > 0 ? ('kind' as const) : isDateOrderOpen ? ('date_order' as const) : null,
    pages: describeEachPage(file, reading),
    statements,
    ...readForms(pages, kinds, pdf),
    inspection: await inspectFile({ bytes, pdf, pages, statements, password: options.password }),
  };
  return { ...onDisplayedPages(findings, pages), ...outcomeOf(findings, question) };
}

/** Text on top of a picture may be a scanner's poor guess at it. Where that text fails, OCR gets its turn. */
async function retryByOcr(
  file: PagedFile,
  first: FoundStatements,
  options: ReadOptions,
  hooks: ReadHooks,
): Promise<FoundStatements> {
  const { pdf } = file;
  const failing = new Set(failingPages(first));
  const suspects = first.pages
    .filter((page) => pdf && page.origin === 'text' && failing.has(page.number) && mayHidePrint(pdf, page))
    .map((page) => page.number);
  if (suspects.length === 0 || suspects.length > LIMITS.scannedPages) return first;

  hooks.explain?.(`The text of ${suspects.length} pages with pictures does not add up, so OCR reads them again.`);
  const second = findStatements(await withOcr(file, first.pages, suspects, hooks), options, hooks);
  const keptItsRows = first.statements.length === 0 || second.statements.some((statement) => statement.reconciled);
  return keptItsRows ? choose([first, second], scoreOf) : first;
}

function scoreOf(found: FoundStatements): Score {
  const { statements, unread } = found;
  const faults = statements.length > 0 || foundNothing(found) ? faultsOf(statements) : 0;
  return { faults: faults + FAULTS.unreadPage * unread.length, departures: 0 };
}

function foundNothing({ kinds, statements }: FoundStatements): boolean {
  return statements.length === 0 && kinds.every((kind) => kind === 'other' || isStatementKind(kind));
}

function failingPages(found: FoundStatements): number[] {
  const { pages, statements, unread } = found;
  if (foundNothing(found)) return pages.map((page) => page.number);
  const unproven = statements.filter((statement) => hasGaps(statement) || statement.reconciled === null);
  return [...new Set([...unread, ...unproven.flatMap((statement) => statement.pages)])];
}

function describeEachPage(
  file: PagedFile,
  { pages, kinds, statements, unread }: FoundStatements,
): DocumentFacts['pages'] {
  const kindsRead = new Map(
    statements.flatMap((one) => one.pages.map((page) => [page, kindOfStatement(one)] as const)),
  );
  const ssns = findSsnPlaces(pages, new Set(kindsRead.keys()), file.pdf);
  return pages.map(({ number, origin }) => {
    const guess = kinds[number - 1] ?? 'other';
    const isUnread = unread.includes(number);
    // A page that the statement reader tried, and where it missed nothing, is some other paper.
    const kind: DocumentKind = kindsRead.get(number) ?? (isStatementKind(guess) && !isUnread ? 'other' : guess);
    const masks = ssns[number - 1] ?? [];
    return {
      ...file.size(number),
      kind,
      scanned: origin === 'ocr',
      ...(isUnread && { unread: true }),
      ...(masks.length > 0 && { masks }),
    };
  });
}
