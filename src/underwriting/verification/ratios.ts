import { ratioOf } from '../../common/arithmetic.ts';
import type { ReportField, ReportFields } from '../../documents/facts/financial-facts.ts';
import { type Cents, cents, roundToCents, sumOf, ZERO } from '../../ledger/money.ts';
import type { BookForms, FinancialRatios } from '../schema/papers.ts';
import { latestOf } from './checks/comparison.ts';
import { monthsIn } from './financial-reports.ts';

/** Margins, leverage and cover for each period of each P&L and balance sheet. */
export function financialRatios(forms: BookForms, monthlyPaymentsInBank: Cents): FinancialRatios[] {
  const scheduled = sumOf(latestOf(forms, 'debt_schedule'), ({ fields }) => fields.total_monthly_payment ?? ZERO);
  // Either may miss a debt, and neither invents one.
  const monthlyPayments = Math.max(scheduled, monthlyPaymentsInBank);
  return forms.financial_reports
    .filter(({ kind }) => kind === 'profit_and_loss' || kind === 'balance_sheet')
    .flatMap(({ id, periods }) =>
      periods.map((period) => {
        const { label, fields } = period;
        const share = (part: ReportField, whole: ReportField): number | null =>
          ratioOf(fields[part] ?? null, fields[whole] ?? null);
        const [ebitda, months] = [ebitdaOf(fields), monthsIn(period)];
        const debt_service =
          ebitda !== null && months && monthlyPayments > 0 ? roundToCents(monthlyPayments * months) : null;
        return {
          report_id: id,
          period: label,
          gross_margin: share('gross_profit', 'revenue'),
          net_margin: share('net_income', 'revenue'),
          ebitda,
          debt_service,
          debt_service_cover: ratioOf(ebitda, debt_service),
          liabilities_to_assets: share('total_liabilities', 'total_assets'),
          liabilities_to_equity: share('total_liabilities', 'total_equity'),
          current_ratio: share('current_assets', 'current_liabilities'),
        };
      }),
    );
}

function ebitdaOf({ net_income = null, interest_expense, depreciation, income_tax }: ReportFields): Cents | null {
  return net_income === null
    ? null
    : cents(net_income + (interest_expense ?? 0) + (depreciation ?? 0) + (income_tax ?? 0));
}
