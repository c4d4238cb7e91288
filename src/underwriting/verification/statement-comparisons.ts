import { groupBy } from '../../common/collections.ts';
import type { FileTraits, Severity, Signal, SignalCode } from '../../documents/facts/signals.ts';
import type { StatementFacts } from '../../documents/facts/statement-facts.ts';
import { largestGroup, quoted } from '../../documents/tampering/evidence.ts';
import { type CalendarDate, daysBetween } from '../../ledger/dates.ts';
import { type Cents, formatMoney } from '../../ledger/money.ts';
import { sayDate } from '../../ledger/phrasing.ts';
import type { ReadDocument } from '../assembly/readings.ts';
import type { Application } from '../schema/papers.ts';
import { sameBusiness, samePerson } from './matching.ts';

export interface DocumentSignal {
  document_id: string;
  signal: Signal;
}

/** A statement that is printed on pages. Exports choose their own periods, and anybody can edit one. */
interface Printed {
  document: ReadDocument;
  statement: StatementFacts;
}

/** The next statement may open after a long weekend. */
const MAX_DAYS_BETWEEN = 4;
const MIN_ROWS_TO_BE_A_COPY = 12;

/** What shows only when a Book's statements are laid side by side. */
export function compareStatements(
  documents: readonly ReadDocument[],
  applications: readonly Application[],
): DocumentSignal[] {
  const printed = documents.flatMap((document) =>
    document.facts.statements.filter(({ pages }) => pages.length > 0).map((statement) => ({ document, statement })),
  );
  const numbered = printed.filter(({ statement }) => statement.account.last4 && statement.period_end);
  const accounts = [...groupBy(numbered, accountKey).values()].map((account) => account.sort(byPeriod));
  const checks = [brokenContinuity, conflictingCopies, copiedRows, changedHolder, unlikeTheOthers];
  return [
    ...accounts.flatMap((account) => checks.flatMap((check) => check(account))),
    ...printed.flatMap((entry) => notTheApplicant(entry, applications)),
  ];
}

function accountKey({ statement: { account } }: Printed): string {
  return [account.last4, account.name, account.type, account.currency, account.bank].join('|');
}

function byPeriod(a: Printed, b: Printed): number {
  return (
    (a.statement.period_end ?? '').localeCompare(b.statement.period_end ?? '') ||
    a.document.name.localeCompare(b.document.name)
  );
}

function about(
  { document, statement }: Printed,
  code: SignalCode,
  severity: Severity,
  message: string,
  evidence: string,
): DocumentSignal {
  return {
    document_id: document.id,
    signal: { code, severity, message, page: statement.pages[0] ?? null, box: null, evidence },
  };
}

function money(amount: Cents | null, { statement }: Printed): string {
  const { currency } = statement.account;
  return amount === null ? 'unknown' : formatMoney(amount, currency && /^[A-Z]{3}$/.test(currency) ? currency : 'USD');
}

/** A balance that its own rows prove was not misread. */
function severityFor(...entries: Printed[]): Severity {
  return entries.every(({ statement }) => statement.reconciled) ? 'medium' : 'low';
}

function brokenContinuity(account: Printed[]): DocumentSignal[] {
  return account.flatMap((later) => {
    const { period_start, opening_balance } = later.statement;
    if (!period_start || opening_balance === null) return [];
    const before = account.filter(({ statement: { period_end, closing_balance } }) => {
      const days = period_end && closing_balance !== null ? daysBetween(period_end, period_start) : -1;
      return days >= 0 && days <= MAX_DAYS_BETWEEN && period_end !== later.statement.period_end;
    });
    const [earlier] = before;
    if (!earlier || before.some(({ statement }) => statement.closing_balance === opening_balance)) return [];
    const evidence = `The statement ending ${sayDate(earlier.statement.period_end as CalendarDate)} closes at ${money(earlier.statement.closing_balance, earlier)}; the one from ${sayDate(period_start)} opens at ${money(opening_balance, later)}.`;
    const message = 'One statement’s closing balance is not the next one’s opening balance.';
    const involved = earlier.document === later.document ? [later] : [earlier, later];
    return involved.map((entry) => about(entry, 'broken_continuity', severityFor(earlier, later), message, evidence));
  });
}

function conflictingCopies(account: Printed[]): DocumentSignal[] {
  const periods = groupBy(account, ({ statement }) => `${statement.period_start} to ${statement.period_end}`);
  return [...periods.values()].flatMap((copies) => {
    // One file may print two accounts under one masked number; then the other file must match either.
    const agrees = (entry: Printed, other: Printed): boolean =>
      copies.some(
        ({ document, statement }) =>
          document === other.document && statement.closing_balance === entry.statement.closing_balance,
      );
    return copies.flatMap((entry) => {
      const other = copies.find((copy) => !agrees(entry, copy));
      if (!other) return [];
      const evidence = `For the period ending ${sayDate(entry.statement.period_end as CalendarDate)}, this closes at ${money(entry.statement.closing_balance, entry)} and ${quoted(other.document.name)} at ${money(other.statement.closing_balance, other)}.`;
      return about(
        entry,
        'conflicting_copies',
        severityFor(entry, other),
        'Two copies of one statement disagree.',
        evidence,
      );
    });
  });
}

const sequences = new WeakMap<StatementFacts, Set<string>>();

/** Each run of three amounts. Fixed debits repeat from month to month; runs of takings do not. */
function sequencesOf(statement: StatementFacts): Set<string> {
  const known = sequences.get(statement);
  if (known) return known;
  const amounts = statement.rows.map(({ amount }) => amount).filter((amount) => amount > 0 && amount % 100 !== 0);
  const runs = new Set(amounts.slice(2).map((amount, index) => `${amounts[index]} ${amounts[index + 1]} ${amount}`));
  sequences.set(statement, runs);
  return runs;
}

function copiedRows(account: Printed[]): DocumentSignal[] {
  return account.flatMap((later, index) => {
    const runs = sequencesOf(later.statement);
    if (runs.size < MIN_ROWS_TO_BE_A_COPY) return [];
    const isCopied = ({ statement }: Printed): boolean => {
      const isEarlier = (statement.period_end ?? '') <= (later.statement.period_start ?? '');
      const earlier = sequencesOf(statement);
      let shared = 0;
      if (isEarlier) for (const run of runs) if (earlier.has(run)) shared++;
      return shared > 0.6 * runs.size;
    };
    const original = account.slice(Math.max(0, index - 12), index).find(isCopied);
    if (!original) return [];
    const evidence = `Most deposits match those of the statement ending ${sayDate(original.statement.period_end as CalendarDate)}, to the cent and in the same order.`;
    return about(later, 'copied_rows', 'high', 'The deposits repeat those of another month.', evidence);
  });
}

function isTypeset({ document, statement }: Printed): boolean {
  return !document.facts.pages[(statement.pages[0] ?? 1) - 1]?.scanned;
}

function changedHolder(account: Printed[]): DocumentSignal[] {
  const named = account.filter((entry) => entry.statement.holder.business && isTypeset(entry));
  const nameOf = ({ statement }: Printed): string => statement.holder.business ?? '';
  const [usual] = largestGroup(named, nameOf);
  if (!usual) return [];
  return named
    .filter((entry) => !sameBusiness(nameOf(entry), nameOf(usual)))
    .map((entry) => {
      const evidence = `It names ${quoted(nameOf(entry))}; ${quoted(usual.document.name)} names ${quoted(nameOf(usual))}.`;
      return about(
        entry,
        'holder_mismatch',
        'medium',
        'The account’s other statements name a different holder.',
        evidence,
      );
    });
}

function notTheApplicant(entry: Printed, applications: readonly Application[]): DocumentSignal[] {
  const { business, people } = entry.statement.holder;
  const businesses = applications.flatMap(({ fields }) => [fields.business_name ?? [], fields.dba ?? []].flat());
  const owners = applications.flatMap((application) => application.owners.map(({ name }) => name));
  if (businesses.length === 0 || (!business && people.length === 0)) return [];
  const holders = [business ?? [], people].flat();
  if (holders.some((holder) => businesses.some((name) => sameBusiness(holder, name)))) return [];
  // An owner's own account, or their other business, is worth a look but is no forgery.
  const isOwners = holders.some((holder) => owners.some((owner) => samePerson(holder, owner)));
  const evidence = `The statement names ${quoted(holders.join(', '))}; the application names ${quoted(businesses.join(', '))}.`;
  const severity = isOwners || !business || !isTypeset(entry) ? 'low' : 'medium';
  return [about(entry, 'holder_mismatch', severity, 'The account holder is not the applicant.', evidence)];
}

function unlikeTheOthers(account: Printed[]): DocumentSignal[] {
  const files = [...new Map(account.map((entry) => [entry.document, entry])).values()].flatMap((entry) => {
    const traits = entry.document.facts.inspection?.traits;
    return traits ? [{ entry, traits }] : [];
  });
  const usual = largestGroup(files, ({ traits }) => describeTraits(traits).replace(/[\d.]+/g, ''));
  const [model] = usual;
  if (!model || usual.length < 2 || usual.length <= files.length / 2) return [];
  return files
    .filter((file) => !usual.includes(file))
    .map(({ entry, traits }) => {
      // Printing to PDF changes the producer and renames every font. Only an edit adds one to the bank's own.
      const { fonts } = model.traits;
      const addsFont =
        fonts.length > 0 && traits.fonts.length > fonts.length && fonts.every((font) => traits.fonts.includes(font));
      const evidence = `This file: ${describeTraits(traits)}. The others: ${describeTraits(model.traits)}.`;
      const severity = addsFont && traits.producer !== model.traits.producer ? 'medium' : 'low';
      return about(
        entry,
        'unlike_other_statements',
        severity,
        'The file was not made like the account’s other statements.',
        evidence,
      );
    });
}

function describeTraits({ producer, fonts }: FileTraits): string {
  return `made by ${producer ?? 'an unnamed program'}${fonts.length > 0 ? `, amounts in ${fonts.join(' and ')}` : ''}`;
}
