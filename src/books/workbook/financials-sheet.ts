import type { WriteSheet } from 'hucre';
import type { ReportField } from '../../documents/facts/financial-facts.ts';
import type { BookData } from '../../underwriting/book-data.ts';
import { money, serial } from './cells.ts';
import { byId } from './ledger-rows.ts';
import { addresses, listSheet } from './list-sheet.ts';
import { inWords, sayPlace } from './wording.ts';

const KEYS = ['report', 'from', 'to', 'figure', 'amount', 'ratio', 'source', 'doubts'] as const;

/** Each period's headline figures and ratios, one on a row, so that a pivot table can set them side by side. */
export function financialsSheet({ parsed, analytics }: BookData): WriteSheet {
  const documents = byId(parsed.documents);
  const rows = parsed.financial_reports.flatMap((report) =>
    report.periods.flatMap((period) => {
      const found = analytics.financial_ratios.find(
        (each) => each.report_id === report.id && each.period === period.label,
      );
      const { report_id: _id, period: _label, ebitda = null, debt_service = null, ...ratios } = found ?? {};
      const amounts = Object.entries({ ...period.fields, ebitda, debt_service }).map(([key, amount]) => ({
        key,
        amount,
        ratio: null,
      }));
      return [
        ...amounts,
        ...Object.entries<number | null>(ratios).map(([key, ratio]) => ({ key, amount: null, ratio })),
      ]
        .filter(({ amount, ratio }) => (amount ?? ratio ?? null) !== null)
        .map((figure) => ({ ...figure, report, period, place: period.sources[figure.key as ReportField] }));
    }),
  );
  return listSheet(
    addresses('Financials', KEYS, rows.length),
    rows,
    {
      report: { heading: 'Report', width: 22, format: 'text', content: ({ report }) => inWords(report.kind) },
      from: { heading: 'From', width: 13, format: 'date', content: ({ period }) => serial(period.start) ?? '' },
      to: { heading: 'To', width: 13, format: 'date', content: ({ period }) => serial(period.end) },
      figure: {
        heading: 'Figure',
        width: 26,
        format: 'text',
        content: ({ key }) => (key === 'ebitda' ? 'EBITDA' : inWords(key)),
      },
      amount: { heading: 'Amount', width: 16, format: 'money', content: ({ amount }) => money(amount ?? null) ?? '' },
      ratio: { heading: 'Ratio', width: 10, format: 'ratio', content: ({ ratio }) => ratio ?? '' },
      source: {
        heading: 'Source',
        width: 40,
        format: 'prose',
        content: ({ report, place }) =>
          place ? sayPlace(documents.get(report.document_id)?.name, place) : 'Worked out',
      },
      doubts: {
        heading: 'Reading',
        width: 15,
        format: 'text',
        content: ({ report }) => (report.doubts.length > 0 ? 'Needs review' : ''),
      },
    },
    'No financial report has been read.',
  );
}
