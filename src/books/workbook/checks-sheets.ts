import type { WriteSheet } from 'hucre';
import { formatMoney } from '../../ledger/money.ts';
import type { Analytics, BookData } from '../../underwriting/book-data.ts';
import { money, serial } from './cells.ts';
import { byId, statementCheck } from './ledger-rows.ts';
import { addresses, listSheet } from './list-sheet.ts';
import { inWords, sourcesOf, UNKNOWN } from './wording.ts';

const STATEMENT_KEYS = [
  'account',
  'currency',
  'from',
  'to',
  'opening',
  'rows',
  'closing',
  'check',
  'gap',
  'counted',
  'document',
  'findings',
] as const;

/** Each statement against its own printed balances. */
export function statementsSheet({ parsed, analytics }: BookData): WriteSheet {
  const documents = byId(parsed.documents);
  const counted = new Set(analytics.statements.filter((one) => one.in_headline).map((one) => one.statement_id));
  const statements = parsed.accounts.flatMap((account) =>
    account.statements.map((statement) => ({ ...statement, account })),
  );
  return listSheet(
    addresses('Statements', STATEMENT_KEYS, statements.length),
    statements,
    {
      account: { heading: 'Account', width: 22, format: 'text', content: (one) => one.account.label },
      currency: { heading: 'Currency', width: 12, format: 'text', content: (one) => one.account.currency },
      from: { heading: 'From', width: 13, format: 'date', content: (one) => serial(one.period_start) },
      to: { heading: 'To', width: 13, format: 'date', content: (one) => serial(one.period_end) },
      opening: { heading: 'Opening balance', width: 15, format: 'money', content: (one) => money(one.opening_balance) },
      rows: { heading: 'Rows', width: 8, format: 'count', content: (one) => one.transaction_count },
      closing: { heading: 'Closing balance', width: 15, format: 'money', content: (one) => money(one.closing_balance) },
      check: { heading: 'Check', width: 15, format: 'text', content: (one) => statementCheck(one.reconciled) },
      gap: { heading: 'Gap', width: 13, format: 'money', content: (one) => money(one.discrepancy) },
      counted: {
        heading: 'Counted',
        width: 11,
        format: 'text',
        content: (one) => (counted.has(one.id) ? 'Yes' : 'No'),
      },
      document: {
        heading: 'Document',
        width: 32,
        format: 'prose',
        content: (one) => documents.get(one.document_id)?.name ?? '',
      },
      findings: {
        heading: 'Findings',
        width: 50,
        format: 'prose',
        content: (one) => [...one.gaps.map((gap) => gap.message), ...one.doubts].slice(0, 3).join(' '),
      },
    },
    'No statement has been read.',
  );
}

export function crossChecksSheet({ parsed, analytics }: BookData): WriteSheet {
  const compared = ({ values }: Analytics['cross_checks'][number]): string =>
    values
      .map(
        ({ label, amount, text }) =>
          `${label}: ${amount === null ? (text ?? UNKNOWN) : formatMoney(amount, analytics.basis.currency)}`,
      )
      .join(' · ');
  return listSheet(
    addresses('Cross-checks', ['check', 'result', 'finding', 'compared', 'sources'], analytics.cross_checks.length),
    analytics.cross_checks,
    {
      check: { heading: 'Check', width: 32, format: 'prose', content: (check) => check.title },
      result: { heading: 'Result', width: 15, format: 'text', content: (check) => inWords(check.result) },
      finding: { heading: 'Finding', width: 60, format: 'prose', content: (check) => check.message },
      compared: { heading: 'Compared', width: 60, format: 'prose', content: compared },
      sources: { heading: 'Sources', width: 40, format: 'prose', content: (check) => sourcesOf(check, parsed) },
    },
    'Add an application, a tax return, a credit report or a financial report to compare with the statements.',
  );
}
