import type { CalendarDate } from '../ledger/dates.ts';
import { markRows } from './analytics/scope.ts';
import { analyze } from './analyze.ts';
import type { BookData, ModelView, Parsed } from './book-data.ts';
import { Draft } from './correcting/draft.ts';
import { editTags } from './correcting/edit-tags.ts';
import { describeCorrection, type RecordedCorrection } from './corrections.ts';
import { type EarlierBook, findEarlierSubmissions } from './merchant-keys.ts';
import type { Policy } from './policy.ts';
import { summarisePositions } from './positions/summarise.ts';
import type { PreparedBook } from './prepare-book.ts';
import { listReturnedItems } from './returned-items.ts';
import type { WebResearch } from './schema/papers.ts';
import { withCorrectedDoubts } from './verification/forms.ts';
import { assessTampering } from './verification/tampering.ts';

export { type PreparedBook, prepareBook } from './prepare-book.ts';

export interface BuildOptions {
  /** Oldest first. */
  corrections: readonly RecordedCorrection[];
  policy: Policy;
  web_research?: WebResearch | null;
  /** The organisation's other Books, or those of them that share a key with this one. */
  earlier_books?: readonly EarlierBook[];
  /** How many of the Book's files are not among its documents, because they have yet to be read. */
  unread?: number;
  model_views?: ModelView[];
  /** Without it, statements are never out of date. */
  today?: CalendarDate;
}

/** The same documents, corrections and policy always give the same Book. Treat what it returns as read-only. */
export function buildBook(prepared: PreparedBook, options: BuildOptions): BookData {
  const { corrections, model_views = [] } = options;
  const policy = corrections.reduce(withRevenueOverride, options.policy);
  const foundation = prepared.foundation(corrections, policy, model_views);
  const { business, owners, documents, ledger, forms } = foundation;
  const { accounts } = ledger;

  const draft = new Draft(foundation.tagged, foundation.rowIndex);
  const shortfalls = new Map([...foundation.shortfalls, ...editTags(draft, corrections)]);
  const { transactions } = draft;
  const returned_items = listReturnedItems(ledger.statements, transactions);
  const positions = summarisePositions(draft.positions.values(), { accounts, transactions, returned_items });

  const parsed: Parsed = {
    business,
    owners,
    web_research: options.web_research ?? null,
    applications: forms.applications,
    documents: documents.map((document) => withCorrectedDoubts(document, prepared.documents, forms)),
    accounts,
    transactions,
    returned_items,
    positions,
    tax_returns: forms.tax_returns,
    credit_reports: forms.credit_reports,
    financial_reports: forms.financial_reports,
    emails: prepared.documents.flatMap(({ id, facts }) => (facts.email ? { document_id: id, ...facts.email } : [])),
    tampering: assessTampering({ documents: foundation.corrected, applications: forms.applications, transactions }),
    warnings: options.unread ? [stillReading(options.unread), ...foundation.warnings] : foundation.warnings,
    corrections: corrections.map(({ id, correction }) => ({
      id,
      description: describeCorrection(correction),
      ...(correction.type === 'exclude_position' && { position_id: draft.position(correction.position_id)?.id }),
      ...(shortfalls.get(id) ?? { status: 'applied', message: null }),
    })),
    model_views,
    earlier_submissions: findEarlierSubmissions({ business, owners, accounts }, options.earlier_books ?? []),
  };
  markRows(parsed, policy.revenue);
  return { parsed, analytics: analyze(parsed, policy, options.today) };
}

function withRevenueOverride(policy: Policy, { correction }: RecordedCorrection): Policy {
  return correction.type === 'set_revenue' ? { ...policy, revenue: correction.revenue } : policy;
}

function stillReading(count: number): Parsed['warnings'][number] {
  const message = `The figures leave out ${count === 1 ? '1 file that is' : `${count} files that are`} still being read.`;
  return { code: 'still_reading', message, account_id: null, document_ids: [] };
}
