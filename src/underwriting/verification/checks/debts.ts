import { type ReportLine, valueIn } from '../../../documents/facts/financial-facts.ts';
import type { Source } from '../../../documents/facts/source.ts';
import { monthlyPaymentOf } from '../../../documents/reports/financial/meaning/listings.ts';
import type { Cents } from '../../../ledger/money.ts';
import { sayCount } from '../../../ledger/phrasing.ts';
import type { Application, CreditReport, CrossCheck, FinancialReport } from '../../schema/papers.ts';
import type { Position } from '../../schema/positions.ts';
import { headlinePeriod } from '../financial-reports.ts';
import { sameLender } from '../matching.ts';
import {
  amountValue,
  bankValue,
  type Evidence,
  type Finding,
  latestOf,
  notAvailable,
  restingOn,
  type Value,
} from './comparison.ts';

/** Consumer bureaus never hear of these. */
const UNREPORTED_DEBTS = new Set(['mca', 'factoring']);
/** Schedules seldom list these. */
const UNSCHEDULED_DEBTS = new Set(['card', 'factoring']);
/** People count 20 to 22 banking days to a month, or four weeks. */
const PAYMENT_TOLERANCE = 0.15;

function isOpen({ status, excluded }: Position): boolean {
  return status === 'active' && !excluded;
}

function positionValue({ id, lender, monthly_payment }: Position, note: string): Value {
  return { ...bankValue(`${lender}, a month (${note})`, monthly_payment, undefined), rows: { position: id } };
}

function findingOf(problems: (string | false)[], otherwise: string, values: Value[]): Finding {
  const message = problems.filter(Boolean).join(' ');
  return { result: message ? 'differs' : 'agrees', message: message || otherwise, values };
}

function lendersOf(positions: readonly Position[]): string {
  return new Intl.ListFormat('en').format(positions.map(({ lender }) => lender));
}

export function scheduledDebts(evidence: Evidence): CrossCheck[] {
  if (evidence.accounts.length === 0) return [];
  return latestOf(evidence, 'debt_schedule').map((report) => ({
    check: 'scheduled_debts',
    title: 'Debt schedule against positions',
    ...restingOn(report, againstSchedule(report, evidence.positions)),
  }));
}

function againstSchedule(report: FinancialReport, positions: readonly Position[]): Finding {
  const debts = report.lines.filter(({ role }) => role === 'item');
  if (debts.length === 0) return notAvailable('No debts were read from the schedule.');
  const paid = pairUp(debts, positions);
  const listed = new Set(paid.values());
  const undeclared = positions.filter((each) => isOpen(each) && !UNSCHEDULED_DEBTS.has(each.type) && !listed.has(each));
  const unpaid = debts.filter((debt) => !paid.has(debt) && valueIn(debt, 'balance')?.amount !== 0);
  const understated = [...paid].filter(
    ([debt, position]) => isOpen(position) && (excessOf(position, debt) ?? 0) > PAYMENT_TOLERANCE,
  );
  const asOf = headlinePeriod(report).end;
  const newer = undeclared.filter(({ disbursements: [first] }) => asOf && first && first.date > asOf);
  const scheduled = (debt: ReportLine, note: string): Value =>
    amountValue(`${debt.label}, a month (${note})`, monthlyPaymentOf(debt), {
      document_id: report.document_id,
      ...debt.source,
    });
  return findingOf(
    [
      undeclared.length > 0 &&
        `The bank shows ${sayCount(undeclared.length, 'debt')} that the schedule leaves out: ${lendersOf(undeclared)}.`,
      newer.length > 0 && `Funding from ${lendersOf(newer)} came after the schedule’s date.`,
      understated.length > 0 &&
        `Payments to ${lendersOf(understated.map(([, position]) => position))} are higher than it says.`,
      unpaid.length > 0 &&
        `The schedule lists ${sayCount(unpaid.length, 'debt')} that these accounts do not pay; another account may.`,
    ],
    'The schedule and the bank show the same debts.',
    [
      ...undeclared.map((position) => positionValue(position, 'bank only')),
      ...unpaid.map((debt) => scheduled(debt, 'schedule only')),
      ...[...paid].flatMap(([debt, position]) => [scheduled(debt, 'schedule'), positionValue(position, 'bank')]),
    ],
  );
}

/** By what share the bank's payments exceed the schedule's. */
function excessOf({ monthly_payment, payment_amount }: Position, debt: ReportLine): number | null {
  const stated = monthlyPaymentOf(debt);
  if (!debt.frequency && payment_amount === stated) return 0;
  return stated && monthly_payment ? monthly_payment / stated - 1 : null;
}

/** One line answers for one position: a second advance from a listed funder is still undeclared. */
function pairUp(debts: ReportLine[], positions: readonly Position[]): Map<ReportLine, Position> {
  const candidates = debts.flatMap((debt) =>
    positions.flatMap((position) => {
      const isNamed = sameLender(debt.label, position.lender);
      // A servicer collects under its own name. A round sum could be anybody's.
      const payment = valueIn(debt, 'payment')?.amount;
      const isSamePayment = payment === position.payment_amount && payment % 100 !== 0;
      const distance =
        Math.min(1, Math.abs(excessOf(position, debt) ?? 1)) + (isOpen(position) ? 0 : 2) + (isNamed ? 0 : 4);
      return isNamed || isSamePayment ? { debt, position, distance } : [];
    }),
  );
  const pairs = new Map<ReportLine, Position>();
  for (const { debt, position } of candidates.sort((a, b) => a.distance - b.distance)) {
    if (!pairs.has(debt) && ![...pairs.values()].includes(position)) pairs.set(debt, position);
  }
  return pairs;
}

export function declaredAdvances({ applications, accounts, positions }: Evidence): CrossCheck[] {
  if (accounts.length === 0) return [];
  return applications.flatMap((application) => {
    const finding = againstAnswer(application, positions);
    return finding
      ? { check: 'declared_advances', title: 'Open advances on the application against positions', ...finding }
      : [];
  });
}

function againstAnswer({ fields, sources }: Application, positions: readonly Position[]): Finding | null {
  const { has_open_advances: answer, open_advance_lenders: named } = fields;
  const debts = positions.filter((each) => isOpen(each) && !UNSCHEDULED_DEBTS.has(each.type));
  const advances = debts.filter(({ type }) => type === 'mca');
  const inBank = advances.map((position) => positionValue(position, 'bank'));
  if (!answer) {
    return answer === null && advances.length > 0
      ? notAvailable('No answer about open advances was found on the application.', ...inBank)
      : null;
  }
  const text = answer === 'no' ? 'No' : ['Yes', named].filter(Boolean).join(': ');
  const values = [{ label: 'Application', amount: null, text, source: sources.has_open_advances ?? null }, ...inBank];
  if (answer === 'no') {
    const problem =
      advances.length > 0 &&
      `The application declares none, and the bank shows ${sayCount(advances.length, 'advance')}: ${lendersOf(advances)}.`;
    return findingOf([problem], 'The application declares none, and the bank shows none.', values);
  }
  const names = named?.split(/[,;/]| and | & /).filter((name) => /\p{L}{2}/u.test(name)) ?? [];
  const unnamed = advances.filter(({ lender }) => names.length > 0 && !names.some((name) => sameLender(name, lender)));
  const unpaid = names.filter((name) => !positions.some(({ lender }) => sameLender(name, lender)));
  return findingOf(
    [
      unnamed.length > 0 &&
        `The bank shows ${sayCount(unnamed.length, 'advance')} that the application leaves out: ${lendersOf(unnamed)}.`,
      (debts.length === 0 || unpaid.length > 0) &&
        'The application declares a debt that these accounts do not pay; another account may.',
    ],
    `The application declares open debt, and the bank shows ${sayCount(debts.length, 'position')}.`,
    values,
  );
}

export function creditDebts({ credit_reports, positions, accounts }: Evidence): CrossCheck[] {
  if (credit_reports.length === 0 || accounts.length === 0) return [];
  const heading = { check: 'credit_debts', title: 'Credit report against positions' } as const;
  if (credit_reports.every(({ tradelines, fields }) => tradelines.length === 0 && fields.tradeline_count !== 0)) {
    return [{ ...heading, ...notAvailable('No accounts were read from the credit report.') }];
  }
  const debts = debtsOf(credit_reports);
  const active = positions.filter((each) => isOpen(each) && !UNREPORTED_DEBTS.has(each.type));
  const unlisted = active.filter(({ lender }) => !debts.some(({ creditor }) => sameLender(lender, creditor)));
  const unpaid = debts.filter(({ creditor }) => !positions.some(({ lender }) => sameLender(lender, creditor)));
  const finding = findingOf(
    [
      unpaid.length > 0 &&
        `The report lists ${sayCount(unpaid.length, 'debt')} that these accounts do not pay; another account may.`,
      unlisted.length > 0 &&
        `The bank shows payments on ${sayCount(unlisted.length, 'debt')} that the report does not list.`,
    ],
    'The report and the bank show the same debts, apart from advances, which bureaus do not list.',
    [
      ...debts.map((debt) =>
        amountValue(
          `${debt.creditor}, a month (${unpaid.includes(debt) ? 'report only' : 'in both'})`,
          debt.payment,
          debt.source,
        ),
      ),
      ...unlisted.map(({ id, lender, payment_amount }) =>
        bankValue(`${lender}, a payment (bank only)`, payment_amount, { position: id }),
      ),
    ],
  );
  return [{ ...heading, ...finding }];
}

/** Accounts with something to pay. Each bureau lists the same ones, so the fullest list of each subject stands for all. */
function debtsOf(reports: readonly CreditReport[]): { creditor: string; payment: Cents | null; source: Source }[] {
  const fullest = new Map<string, CreditReport>();
  for (const report of reports.toSorted((a, b) => a.tradelines.length - b.tradelines.length)) {
    fullest.set(`${report.document_id} ${report.pages[0]} ${report.subject}`, report);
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
