import { withChosenKind } from './chosen-kind.ts';
import { classifyPages } from './classify.ts';
import { moveToDisplayedPages } from './displayed-places.ts';
import type { DocumentFacts, DocumentKind, ReadHooks, ReadOptions } from './facts.ts';
import { readForms } from './forms/read-forms.ts';
import { isStatementKind, kindOfStatement, outcomeOf } from './outcome.ts';
import type { PageText } from './page-text.ts';
import { readPages } from './page-texts.ts';
import type { PagedFile } from './paged-file.ts';
import type { StatementFacts } from './statement-facts.ts';
import { readStatements } from './statements/read-statements.ts';
import { inspectFile } from './tampering/inspect.ts';
import { surveyPage } from './tampering/page-survey.ts';
import { describePages, unreadLedgerPages } from './unread-pages.ts';

/** Reads a PDF or picture, which may bundle several statements and forms. */
export async function readPagedFile(
  file: PagedFile,
  bytes: Uint8Array,
  options: ReadOptions,
  hooks: ReadHooks,
): Promise<DocumentFacts> {
  const { pdf } = file;
  const pages = await readPages(file, hooks, surveyPage);
  const kinds = options.kind ? pages.map(() => options.kind as DocumentKind) : classifyPages(pages);
  const candidates = pages.filter((_, index) => isStatementKind(kinds[index] ?? 'other'));
  const found = readStatements(candidates, { date_order: options.date_order, explain: hooks.explain });
  const statements = withChosenKind(found, options.kind);
  const forms = readForms(pages, kinds, pdf);
  const inspection = await inspectFile({ bytes, pdf, pages, statements, password: options.password });

  const mustHoldRows = statements.length === 0 && options.kind !== undefined;
  const unread = mustHoldRows ? candidates.map((page) => page.number) : unreadLedgerPages(candidates, statements);
  const doubts = unread.length > 0 ? [`No transactions could be read from ${describePages(unread)}. ${ASK}`] : [];
  const findings = {
    format: pdf ? 'pdf' : 'image',
    needs: null,
    pages: describeEachPage(file, pages, settleKinds(kinds, statements, unread)),
    statements,
    ...forms,
    inspection,
  };
  moveToDisplayedPages(findings, pages);
  return { ...findings, ...outcomeOf(findings, doubts) };
}

const ASK = 'Ask for the bank’s own PDF, or a CSV export.';

/** A page that the statement reader tried, and where it found nothing, is some other paper. */
function settleKinds(kinds: DocumentKind[], statements: StatementFacts[], unread: number[]): DocumentKind[] {
  const settled = kinds.map((kind, index) => (isStatementKind(kind) && !unread.includes(index + 1) ? 'other' : kind));
  for (const statement of statements) {
    for (const page of statement.pages) settled[page - 1] = kindOfStatement(statement);
  }
  return settled;
}

function describeEachPage(file: PagedFile, pages: PageText[], kinds: DocumentKind[]): DocumentFacts['pages'] {
  return pages.map(({ number, origin }) => ({
    ...file.size(number),
    kind: kinds[number - 1] ?? 'other',
    scanned: origin === 'ocr',
  }));
}
