import clsx from 'clsx';
import type { ReactNode } from 'react';
import { labelOf, plural } from '../../ui/format.ts';
import { Disclosure, Table } from '../../ui/layout.tsx';
import { CorrectButton } from '../verification/correct-form.tsx';
import { PaperCard, Sourced } from '../verification/paper-card.tsx';
import { headlineOf, periodName, REPORT_TITLES, type Report } from './reports.ts';

export function ReportCard({ report, besidePage }: { report: Report; besidePage?: boolean }): ReactNode {
  const { kind, fields, lines } = report;
  const period = headlineOf(report);
  const spansTime = kind === 'profit_and_loss' || kind === 'processor_statement';
  return (
    <PaperCard
      paper={report}
      title={`${REPORT_TITLES[kind]}${period.end ? `, ${periodName(period)}` : ''}`}
      values={{ ...(spansTime && { start: period.start }), end: period.end, ...fields }}
      besidePage={besidePage}
    >
      <Disclosure summary={plural(lines.length, 'line')} className="border-t [&>button]:px-4 [&>button]:py-2">
        <Lines report={report} />
      </Disclosure>
    </PaperCard>
  );
}

function Lines({ report: { id, kind, document_id, lines } }: { report: Report }): ReactNode {
  const columns = [...new Set(lines.flatMap(({ values }) => values.map(({ column }) => column)))];
  const isOfDebts = kind === 'debt_schedule';
  const rows = lines.map((line, index) => ({
    ...line,
    path: `lines.${index}.`,
    cells: columns.map((column) => ({ column, ...line.values.find((value) => value.column === column) })),
  }));
  return (
    <Table label={`${REPORT_TITLES[kind]}: lines`} long>
      <thead>
        <tr>
          <td />
          {columns.map((column) => (
            <th key={column} className="figure">
              {labelOf(column)}
            </th>
          ))}
          {isOfDebts && <th>Paid</th>}
          <td />
        </tr>
      </thead>
      <tbody>
        {rows.map(({ path, label, role, frequency, cells }) => (
          <tr key={path} className={clsx(role !== 'item' && 'font-medium')}>
            <td>{label}</td>
            {cells.map(({ column, amount, source }) => (
              <td key={column} className="figure">
                {source && <Sourced field="amount" value={amount ?? null} source={{ document_id, ...source }} />}
              </td>
            ))}
            {isOfDebts && <td>{frequency && labelOf(frequency)}</td>}
            <td className="w-0">
              <CorrectButton
                formId={id}
                name={label}
                path={path}
                values={{
                  label,
                  ...Object.fromEntries(cells.map(({ column, amount = null }) => [column, amount])),
                  ...(isOfDebts && { frequency: frequency ?? null }),
                }}
              />
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
