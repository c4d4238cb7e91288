import type { Source } from '../../documents/source.ts';
import { type Cents, formatMoney, roundToCents, sumOf } from '../../ledger/money.ts';
import { identityChecks } from './identity-checks.ts';
import type { HeldAccount, KnownPosition, MonthOfRevenue } from './inputs.ts';
import { nameWords } from './matching.ts';
import type { BookForms, CreditReport, CrossCheck, TaxReturn } from './schemas.ts';

export interface CrossCheckInput extends BookForms {
  accounts: readonly HeldAccount[];
  positions: readonly KnownPosition[];
  /** Only months that the statements cover in full. */
  months: readonly MonthOfRevenue[];
}

type Value = CrossCheck['values'][number];

/** Applicants round their revenue. A return is older than the statements, and a few months may be a season. */
const STATED_TOLERANCE = 0.2;
const TAX_TOLERANCE = 0.35;
/** Consumer bureaus never hear of these. */
const UNREPORTED_DEBTS = new Set(['mca', 'factoring']);
const GENERIC_LENDER_WORDS =
  /^(?:bank|financial|finance|credit|capital|card|cards|services|funding|national|first|loan|loans|auto|union|usa|na)$/;

/** Compares what the Book's documents say with each other. A Book with no forms has nothing to compare. */
export function crossCheck(input: CrossCheckInput): CrossCheck[] {
  return [...statedRevenue(input), ...taxReceipts(input), ...creditDebts(input), ...identityChecks(input)];
}

function amountValue(label: string, amount: Cents | null, source: Source | null = null): Value {
  return { label, amount, text: null, source };
}

function monthlyAverage(months: readonly MonthOfRevenue[]): number | null {
  return months.length > 0 ? sumOf(months, (month) => month.true_revenue) / months.length : null;
}

function basisOf(months: readonly MonthOfRevenue[]): string {
  return months.length > 0 ? ` (from ${countOf(months, 'full month')})` : '';
}

function compareWithBank(
  subject: string,
  claim: Value,
  bank: Value,
  tolerance: number,
): Omit<CrossCheck, 'check' | 'title'> {
  const values = [claim, bank];
  if (claim.amount === null || bank.amount === null) {
    const message =
      claim.amount === null ? `${subject} was not found.` : 'The statements cover no full month to compare with.';
    return { result: 'not_available', message, values };
  }
  const gap = claim.amount - bank.amount;
  const result = Math.abs(gap) <= tolerance * Math.abs(bank.amount) ? 'agrees' : 'differs';
  const size =
    bank.amount > 0 ? `${Math.round((100 * Math.abs(gap)) / bank.amount)}%` : formatMoney(roundToCents(Math.abs(gap)));
  const relation = size === '0%' ? 'matches' : `is ${size} ${gap > 0 ? 'above' : 'below'}`;
  return { result, message: `${subject} ${relation} true revenue in the bank.`, values };
}

function statedRevenue({ applications, months }: CrossCheckInput): CrossCheck[] {
  const average = monthlyAverage(months);
  const bank = amountValue(`Bank, a month${basisOf(months)}`, average === null ? null : roundToCents(average));
  return applications.map(({ fields, sources }) => {
    const { stated_monthly_revenue: monthly, stated_annual_revenue: annual } = fields;
    const claim =
      monthly === null && annual !== null
        ? amountValue('Application, a twelfth of the year', roundToCents(annual / 12), sources.stated_annual_revenue)
        : amountValue('Application, a month', monthly, sources.stated_monthly_revenue);
    const finding = compareWithBank('Stated revenue', claim, bank, STATED_TOLERANCE);
    return { check: 'stated_revenue', title: 'Stated revenue against the bank', ...finding };
  });
}

function taxReceipts({ tax_returns, months }: CrossCheckInput): CrossCheck[] {
  const ofBusinesses = tax_returns.filter(({ form }) => form !== '1040');
  const latest = Math.max(...ofBusinesses.map(({ fields }) => fields.tax_year ?? 0));
  return ofBusinesses
    .filter(({ fields }) => (fields.tax_year ?? 0) === latest)
    .map((taxReturn) => {
      const sameYear = months.filter(({ month }) => month.startsWith(`${latest}-`));
      const basis = sameYear.length >= 3 ? sameYear : months;
      const average = monthlyAverage(basis);
      const bank = amountValue(`Bank, a year${basisOf(basis)}`, average === null ? null : roundToCents(12 * average));
      const tolerance = sameYear.length === 12 ? STATED_TOLERANCE : TAX_TOLERANCE;
      const finding = compareWithBank('Revenue on the tax return', receiptsOf(taxReturn), bank, tolerance);
      return { check: 'tax_receipts', title: 'Tax receipts against the bank', ...finding };
    });
}

function receiptsOf({ form, fields, sources }: TaxReturn): Value {
  const key = fields.gross_receipts === null ? 'net_receipts' : 'gross_receipts';
  return amountValue(`Form ${form}${fields.tax_year ? `, ${fields.tax_year}` : ''}`, fields[key], sources[key]);
}

function creditDebts({ credit_reports, positions, accounts }: CrossCheckInput): CrossCheck[] {
  if (credit_reports.length === 0 || accounts.length === 0) return [];
  const heading = { check: 'credit_debts', title: 'Credit report against positions' } as const;
  const debts = debtsOf(credit_reports);
  if (credit_reports.every(({ tradelines, fields }) => tradelines.length === 0 && fields.tradeline_count !== 0)) {
    return [
      { ...heading, result: 'not_available', message: 'No accounts were read from the credit report.', values: [] },
    ];
  }
  const active = positions.filter(({ status, type }) => status === 'active' && !UNREPORTED_DEBTS.has(type));
  const unlisted = active.filter(({ lender }) => !debts.some(({ creditor }) => sameLender(lender, creditor)));
  const unpaid = debts.filter(({ creditor }) => !positions.some(({ lender }) => sameLender(lender, creditor)));
  const findings = [
    unpaid.length > 0 &&
      `The report lists ${countOf(unpaid, 'debt')} that these accounts do not pay; another account may.`,
    unlisted.length > 0 && `The bank shows payments on ${countOf(unlisted, 'debt')} that the report does not list.`,
  ].filter(Boolean);
  return [
    {
      ...heading,
      result: findings.length > 0 ? 'differs' : 'agrees',
      message:
        findings.join(' ') ||
        'The report and the bank show the same debts, apart from advances, which bureaus do not list.',
      values: [
        ...debts.map((debt) =>
          amountValue(
            `${debt.creditor}, a month (${unpaid.includes(debt) ? 'report only' : 'in both'})`,
            debt.payment,
            debt.source,
          ),
        ),
        ...unlisted.map(({ lender, payment_amount }) =>
          amountValue(`${lender}, a payment (bank only)`, payment_amount),
        ),
      ],
    },
  ];
}

/** Accounts with something to pay. Each bureau lists the same ones, so the fullest list of each person stands for all. */
function debtsOf(reports: readonly CreditReport[]): { creditor: string; payment: Cents | null; source: Source }[] {
  const fullest = new Map<string, CreditReport>();
  for (const report of reports.toSorted((a, b) => a.tradelines.length - b.tradelines.length)) {
    fullest.set(`${report.document_id} ${report.pages[0]}`, report);
  }
  return [...fullest.values()].flatMap(({ tradelines, document_id }) =>
    tradelines
      .filter(({ balance }) => balance !== null && balance > 0)
      .map(({ creditor, monthly_payment, source }) => ({
        creditor,
        payment: monthly_payment,
        source: { document_id, ...source },
      })),
  );
}

/** Bureaus and banks abbreviate differently, but both keep the first word that is the lender's own. */
function sameLender(a: string, b: string): boolean {
  const own = (name: string): string =>
    nameWords(name).find((word) => !GENERIC_LENDER_WORDS.test(word)) ?? nameWords(name).join('');
  const [x, y] = [own(a), own(b)];
  return x === y || (Math.min(x.length, y.length) >= 4 && (x.startsWith(y) || y.startsWith(x)));
}

function countOf({ length }: readonly unknown[], noun: string): string {
  return `${length} ${noun}${length === 1 ? '' : 's'}`;
}
