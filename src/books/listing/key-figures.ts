import type { BookData } from '../../underwriting/book-data.ts';
import type { KeyFigures } from '../schemas.ts';

export function keyFiguresOf({ parsed, analytics }: BookData): KeyFigures {
  const { true_revenue, average_daily_balance, days_negative, nsf_count, debt_to_income, unreconciled } = analytics;
  const doubted = parsed.documents.filter(
    ({ status, excluded }) => !excluded && (status === 'needs_review' || status === 'failed'),
  );
  return {
    business: parsed.business.name,
    currency: analytics.basis.currency,
    true_revenue,
    average_daily_balance,
    days_negative,
    nsf_count,
    debt_to_income,
    unreconciled,
    average_monthly_revenue: analytics.monthly_average.true_revenue,
    active_positions: analytics.debt.active_positions,
    screening: analytics.screening.result,
    documents_to_review: doubted.length,
    documents_at_risk: parsed.tampering.filter(({ risk }) => risk === 'medium' || risk === 'high').length,
    amount_requested: parsed.applications.findLast(({ fields }) => fields.amount_requested)?.fields.amount_requested,
    current_to: analytics.red_flags.some(({ code }) => code === 'out_of_date') ? null : analytics.basis.period_end,
    open_questions: analytics.questions.length,
    monthly_revenue_range: analytics.ranges.monthly_revenue,
    condition: analytics.screening.condition,
  };
}
