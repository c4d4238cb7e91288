import type { DocumentFacts, DocumentKind, ReadHooks, ReadOptions } from '../facts/facts.ts';
import { isStatementKind, kindOfStatement, outcomeOf } from '../facts/outcome.ts';
import type { Place } from '../facts/source.ts';
import { kindQuestion } from '../kinds/admit.ts';
import { readForms } from '../reports/read-forms.ts';
import type { PageText } from '../sources/page-text.ts';
import type { PagedFile } from '../sources/paged-file.ts';
import { readPages } from '../sources/read-pages.ts';
import { DATE_ORDER_DOUBT } from '../statements/read-statements.ts';
import { inspectFile } from '../tampering/inspect.ts';
import { surveyPage } from '../tampering/page-survey.ts';
import type { FoundStatements } from './find-statements.ts';
import { findStatements } from './find-statements.ts';
import { lookAgain } from './look-again.ts';
import { findSsnPlaces } from './ssn-places.ts';

/** Reads a PDF or picture, which may bundle several statements and forms. */
export async function readPagedFile(
  file: PagedFile,
  bytes: Uint8Array,
  options: ReadOptions,
  hooks: ReadHooks,
): Promise<DocumentFacts> {
  const { pdf } = file;
  const first = findStatements(await readPages(file, hooks, surveyPage), options, hooks);
  const reading = await lookAgain(file, first, options, hooks);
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

/** A copy of a JSON value, with every `{ page, box }` in it moved from the straightened page to the displayed one. */
function onDisplayedPages<Facts>(facts: Facts, pages: PageText[]): Facts {
  if (!pages.some((page) => page.toDisplayed)) return facts;
  return JSON.parse(JSON.stringify(facts), (_key, value: Place | null) => {
    const box = value?.page && value.box && pages[value.page - 1]?.toDisplayed?.(value.box);
    return box ? { ...value, box } : value;
  });
}
