import { compareText } from '../common/collections.ts';
import { checkContinuity } from './assembly/continuity.ts';
import type { Ledger } from './assembly/ledger.ts';
import { checkHolders, identifyMerchant, type Merchant } from './assembly/merchant.ts';
import type { ReadDocument } from './assembly/readings.ts';
import { type FiledStatement, readingsOf } from './assembly/readings.ts';
import { assembleRestated } from './assembly/restate.ts';
import { correctedDocuments } from './correcting/corrected-documents.ts';
import { indexRows } from './correcting/draft.ts';
import { fixLedger } from './correcting/fix-ledger.ts';
import { lost, type Shortfalls } from './correcting/outcomes.ts';
import type { Correction, RecordedCorrection } from './corrections.ts';
import type { BookDocument, Warning } from './schema/ledger.ts';
import type { BookForms } from './schema/papers.ts';
import type { ModelView } from './schema/questions.ts';
import { type TaggedLedger, tagLedger } from './tag-ledger.ts';
import type { TaggingPolicy } from './tagging/weigh-rows.ts';
import { collectForms } from './verification/forms.ts';
import { agingCustomers, scheduledCreditors } from './verification/named-parties.ts';

/** Everything that a re-tag cannot change. It is shared between builds, so nothing may alter it. */
export interface Foundation extends Merchant {
  documents: BookDocument[];
  corrected: readonly ReadDocument[];
  ledger: Ledger;
  forms: BookForms;
  warnings: Warning[];
  tagged: TaggedLedger;
  rowIndex: ReadonlyMap<string, number>;
  shortfalls: Shortfalls;
}

export interface PreparedBook {
  documents: readonly ReadDocument[];
  foundation(
    corrections: readonly RecordedCorrection[],
    policy: TaggingPolicy,
    views: readonly ModelView[],
  ): Foundation;
}

const FOUNDATIONAL: ReadonlySet<Correction['type']> = new Set([
  'exclude_document',
  'exclude_account',
  'fix_row',
  'add_row',
  'remove_row',
  'fix_balances',
  'fix_statement',
  'confirm_statement',
  'edit_business',
  'set_owners',
  'set_form_value',
]);

/** Keep this while a Book's documents are unchanged: it remembers the costly work, so that a re-tag is quick. */
export function prepareBook(documents: readonly ReadDocument[]): PreparedBook {
  const sorted = documents.toSorted((a, b) => compareText(a.name, b.name) || compareText(a.id, b.id));
  let latest: { key: string; foundation: Foundation } | undefined;
  return {
    documents: sorted,
    foundation(corrections, { revenue, funders, removed_funders, rules }, views) {
      const relevant = corrections.filter(({ correction }) => FOUNDATIONAL.has(correction.type));
      const policy = { revenue, funders, removed_funders, rules };
      const key = JSON.stringify([relevant.map(({ id, correction }) => [id, correction]), policy, views]);
      if (latest?.key !== key) latest = { key, foundation: layFoundation(sorted, relevant, policy, views) };
      return latest.foundation;
    },
  };
}

function layFoundation(
  documents: readonly ReadDocument[],
  corrections: readonly RecordedCorrection[],
  policy: TaggingPolicy,
  views: readonly ModelView[],
): Foundation {
  const exclusions = corrections.flatMap(({ id, correction }) =>
    correction.type === 'exclude_document' ? [{ id, documentId: correction.document_id }] : [],
  );
  const excludedIds = new Set(exclusions.map(({ documentId }) => documentId));
  const readings = readingsOf(documents, excludedIds);
  const { ledger, lostIds } = assembleRestated(readings, corrections);
  const shortfalls = fixLedger(ledger, corrections);
  for (const id of lostIds) shortfalls.set(id, lost('statement'));
  for (const { id, documentId } of exclusions) {
    if (!documents.some((document) => document.id === documentId)) shortfalls.set(id, lost('document'));
  }

  const formFixes = corrections.flatMap(({ id, correction }) =>
    correction.type === 'set_form_value' ? [{ id, correction }] : [],
  );
  const { forms, lost: lostFormFixes } = collectForms(
    documents.filter(({ id }) => !excludedIds.has(id)),
    formFixes,
  );
  for (const id of lostFormFixes) shortfalls.set(id, lost('form'));

  const merchant = corrections.reduce(editMerchant, identifyMerchant(readings, forms));
  const tagged = tagLedger(ledger, {
    merchant,
    policy,
    views,
    creditors: scheduledCreditors(forms).map(({ name }) => name),
    customers: agingCustomers(forms).map(({ name }) => name),
  });
  return {
    ...merchant,
    documents: documents.map((document) => describeDocument(document, ledger, excludedIds.has(document.id))),
    corrected: correctedDocuments(documents, ledger),
    ledger,
    forms,
    warnings: warningsOf(ledger, readings),
    tagged,
    rowIndex: indexRows(tagged.transactions, ledger.formerIds),
    shortfalls,
  };
}

function editMerchant(merchant: Merchant, { correction }: RecordedCorrection): Merchant {
  if (correction.type === 'set_owners') return { ...merchant, owners: correction.owners };
  if (correction.type !== 'edit_business') return merchant;
  const changes = Object.entries(correction).filter(([key, value]) => key !== 'type' && value !== undefined);
  return {
    ...merchant,
    business: { ...merchant.business, ...Object.fromEntries(changes.map(([key, value]) => [key, value || null])) },
  };
}

function warningsOf({ accounts, warnings }: Ledger, readings: readonly FiledStatement[]): Warning[] {
  const excluded = accounts.filter((account) => account.excluded);
  const included = readings.filter(({ account }) => !excluded.some(({ last4 }) => last4 === account.last4));
  return [
    ...warnings.filter(({ account_id }) => !excluded.some(({ id }) => id === account_id)),
    ...checkContinuity(accounts),
    ...checkHolders(included),
  ];
}

function describeDocument({ id, name, facts }: ReadDocument, ledger: Ledger, excluded: boolean): BookDocument {
  const { kind, format, status, message, needs, pages } = facts;
  const document = { id, name, kind, format, status, message, needs, page_count: pages.length, excluded };
  const own = ledger.statements.filter(({ statement }) => statement.document_id === id);
  const statements = own.map(({ statement }) => statement);
  // Where a file disagrees with itself, some of its rows were left out, and the reading is in doubt.
  const conflict = ledger.warnings.find(
    ({ code, document_ids }) => code === 'conflicting_statements' && document_ids.every((each) => each === id),
  );
  if (conflict) return { ...document, status: 'needs_review', message: message ?? conflict.message };
  const confirmed = own.some((each) => each.confirmed);
  if (!confirmed && !statements.some(({ corrected }) => corrected)) return document;

  const formDoubts = [...facts.tax_returns, ...facts.credit_reports, ...facts.applications].flatMap(
    ({ doubts }) => doubts,
  );
  const open = [
    ...statements.flatMap(({ gaps, doubts }) => [...gaps.map((gap) => gap.message), ...doubts]),
    ...formDoubts,
  ];
  if (open.length > 0) return { ...document, status: 'needs_review', message: open[0] ?? null };
  // A file may need review for something that no statement records, such as a page that could not be read.
  const hadGaps = facts.statements.some(({ reconciled, gaps }) => reconciled === false || gaps.length > 0);
  const settled = hadGaps || (confirmed && !pages.some(({ unread }) => unread));
  return settled && needs === null ? { ...document, status: 'read', message: null } : document;
}
