import type { ReactNode } from 'react';
import type { Analytics } from '../../api/types.ts';
import { Badge } from '../../ui/badge.tsx';
import { formatMoney, formatPercent, labelOf, UNKNOWN } from '../../ui/format.ts';
import { Card, Table } from '../../ui/layout.tsx';
import { useBook } from '../book-context.ts';
import { SourceLink } from '../verification/source-link.tsx';
import { type Period, periodName, REPORT_TITLES } from './reports.ts';

type Ratios = Analytics['financial_ratios'][number];
type Measure = [key: Exclude<keyof Ratios, 'report_id' | 'period'>, label: string, format: (value: number) => string];

const times = (value: number): string => `${value.toFixed(2)}×`;
const whole = (value: number): string => formatMoney(value, 'USD', 'whole');

const MEASURES = {
  profit_and_loss: [
    ['gross_margin', 'Gross margin', formatPercent],
    ['net_margin', 'Net margin', formatPercent],
    ['ebitda', 'EBITDA', whole],
    ['debt_service', 'Debt service', whole],
    ['debt_service_cover', 'Debt-service cover', times],
  ],
  balance_sheet: [
    ['liabilities_to_assets', 'Liabilities to assets', formatPercent],
    ['liabilities_to_equity', 'Liabilities to equity', times],
    ['current_ratio', 'Current ratio', times],
  ],
} satisfies Record<string, Measure[]>;

const DESCRIPTIONS = {
  profit_and_loss:
    'Debt service uses today’s payments, from the bank statements or the debt schedule, whichever are higher',
  balance_sheet: 'Leverage and liquidity on each balance sheet date',
};

/** Every period of every report of one kind, oldest first. */
export function SideBySide({ kind }: { kind: keyof typeof MEASURES }): ReactNode {
  const { parsed, analytics } = useBook().data;
  const columns = parsed.financial_reports
    .filter((report) => report.kind === kind)
    .flatMap((report) =>
      report.periods.map((period) => ({
        id: `${report.id} ${period.label}`,
        report,
        period,
        ratios: analytics.financial_ratios.find((each) => each.report_id === report.id && each.period === period.label),
      })),
    )
    .sort(
      ({ period: a }, { period: b }) =>
        `${a.end}`.localeCompare(`${b.end}`) || `${b.start}`.localeCompare(`${a.start}`),
    );
  if (columns.length === 0) return null;
  const keys = Object.keys(columns[0]?.period.fields ?? {}) as (keyof Period['fields'])[];
  const title = `${REPORT_TITLES[kind]} by period`;
  return (
    <Card title={title} description={DESCRIPTIONS[kind]} className="computed" flush>
      <Table label={title}>
        <thead>
          <tr>
            <td />
            {columns.map(({ id, report, period }) => (
              <th key={id} className="figure whitespace-nowrap">
                {report.doubts.length > 0 && period.headline && (
                  <Badge tone="warning" className="mr-2">
                    Needs review
                  </Badge>
                )}
                {periodName(period)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {keys
            .filter((key) => columns.some(({ period }) => period.fields[key] !== null))
            .map((key) => (
              <tr key={key}>
                <td className="whitespace-nowrap">{labelOf(key)}</td>
                {columns.map(({ id, report: { document_id }, period: { fields, sources } }) => (
                  <td key={id} className="figure">
                    <SourceLink source={sources[key] && { document_id, ...sources[key] }}>
                      {formatMoney(fields[key], 'USD', 'whole')}
                    </SourceLink>
                  </td>
                ))}
              </tr>
            ))}
        </tbody>
        <tfoot>
          {MEASURES[kind].map(([key, label, format]) => (
            <tr key={key}>
              <td className="whitespace-nowrap">{label}</td>
              {columns.map(({ id, ratios }) => (
                <td key={id} className="figure">
                  {typeof ratios?.[key] === 'number' ? format(ratios[key]) : UNKNOWN}
                </td>
              ))}
            </tr>
          ))}
        </tfoot>
      </Table>
    </Card>
  );
}
