import { type Cents, formatMoney } from '../../../ledger/money.ts';
import type { DocumentFacts } from '../../facts/facts.ts';
import { kindOfStatement, outcomeOf } from '../../facts/outcome.ts';
import type { RowFacts, StatementFacts } from '../../facts/statement-facts.ts';
import type { PlainPage } from '../../sources/plain-pages.ts';
import { faultsOf } from '../scorer.ts';
import type { FailingPages } from './failing-pages.ts';
import { checkDatesAgainstPeriod, toStatement } from './to-statement.ts';
import { RefusedTranscript, type Transcript } from './transcript.ts';
import { type Witnesses, witnessesOn } from './witnesses.ts';

const UNCONFIRMED =
  'A model read this statement, and its figures add up, but the scan is too poor to confirm every one of them. Check them against the pages.';

/**
 * The statements that replace the failing ones. They must add up, stand on the pages, and keep all that was firmly
 * read there: a statement that really does not add up stays a finding. Throws `RefusedTranscript`.
 */
export function acceptTranscripts(
  transcripts: Transcript[],
  failing: FailingPages,
  pages: PlainPage[],
): StatementFacts[] {
  const witnesses = witnessesOn(pages);
  const illegible = pages.filter((page) => page.illegible).map((page) => page.number);
  const candidates = transcripts
    .filter((transcript) => !failing.sound.some((statement) => isTranscriptOf(statement, transcript)))
    .map((transcript) => withKnownDetails(toStatement(transcript, failing.pages), failing.statements));
  if (candidates.length > 0 && faultsOf(candidates) > 0) throw new RefusedTranscript('it does not add up either');
  const statements = candidates.map((statement) => confirmOnPages(statement, witnesses, illegible));
  if (!statements.some((statement) => statement.rows.length > 0))
    throw new RefusedTranscript('it found no transactions');

  for (const statement of statements) checkDatesAgainstPeriod(statement);
  checkNothingFirmIsLost(failing.statements, statements, witnesses);
  return statements;
}

function isTranscriptOf({ opening_balance, closing_balance }: StatementFacts, transcript: Transcript): boolean {
  const same = (cents: Cents | null, units: number | null): boolean => (cents ?? 0) === Math.round((units ?? 0) * 100);
  return same(opening_balance, transcript.opening_balance) && same(closing_balance, transcript.closing_balance);
}

/** What was read from the heading, and the items that never posted, did not cause the gap. */
function withKnownDetails(statement: StatementFacts, failed: StatementFacts[]): StatementFacts {
  const { last4 } = statement.account;
  const known =
    failed.find(({ account }) => account.last4 === last4) ?? (failed.length === 1 && !last4 ? failed[0] : null);
  if (!known) return statement;
  return {
    ...statement,
    account: { ...known.account, bank: known.account.bank ?? statement.account.bank },
    holder: { ...known.holder, business: known.holder.business ?? statement.holder.business },
    period_start: known.period_start ?? statement.period_start,
    period_end: known.period_end ?? statement.period_end,
    returned_items: known.returned_items,
    pending: known.pending,
  };
}

function confirmOnPages(statement: StatementFacts, witnesses: Witnesses, illegible: number[]): StatementFacts {
  // Exact matches go first, so that a near one cannot take the word that another row prints exactly.
  const exact = statement.rows.map((row) => witnesses.claim(row, 'exact'));
  const rows = statement.rows.map((row, index): RowFacts => {
    const box = exact[index] ?? witnesses.claim(row, 'near');
    if (box) return { ...row, place: { ...row.place, box } };
    if (illegible.includes(row.place.page ?? 0)) return row;
    throw new RefusedTranscript(
      `it has a row of ${money(row.amount)} that could not be found on page ${row.place.page}`,
    );
  });
  const unseen = [statement.opening_balance, statement.closing_balance].find(
    (balance) => balance !== null && !witnesses.prints(balance),
  );
  if (unseen != null && illegible.length === 0) {
    throw new RefusedTranscript(`it has a balance of ${money(unseen)} that could not be found on the pages`);
  }
  const confirmed = unseen == null && rows.every((row) => row.place.box);
  return { ...statement, rows, doubts: confirmed ? [] : [UNCONFIRMED] };
}

function checkNothingFirmIsLost(failed: StatementFacts[], statements: StatementFacts[], witnesses: Witnesses): void {
  const key = ({ place, amount }: RowFacts): string => `${place.page} ${Math.abs(amount)}`;
  const [before, after] = [failed.flatMap(({ rows }) => rows), statements.flatMap(({ rows }) => rows)];
  const kept = after.map(key);
  for (const row of before) {
    const index = kept.indexOf(key(row));
    if (index >= 0) kept.splice(index, 1);
    else if (witnesses.printsFirmly(row.amount, row.place.page)) {
      throw new RefusedTranscript(`it leaves out the row of ${money(row.amount)} on page ${row.place.page}`);
    }
  }

  const balancesOf = (list: StatementFacts[]): Cents[] =>
    list
      .flatMap(({ opening_balance, rows, closing_balance }) => [
        opening_balance,
        ...rows.map((row) => row.balance),
        closing_balance,
      ])
      .filter((balance) => balance !== null);
  const keptBalances = new Set(balancesOf(statements).map(Math.abs));
  const lost = balancesOf(failed).find(
    (balance) => !keptBalances.has(Math.abs(balance)) && witnesses.printsFirmly(balance),
  );
  if (lost !== undefined) throw new RefusedTranscript(`it departs from the printed balance of ${money(lost)}`);

  // The same rows cannot satisfy a printed figure that they contradicted before: the model passed over it.
  const figures = (rows: RowFacts[]): string =>
    rows
      .map((row) => `${row.date} ${row.amount}`)
      .sort()
      .join();
  const sameBalances = balancesOf(failed).every((balance) => keptBalances.has(Math.abs(balance)));
  if (figures(before) === figures(after) && sameBalances) throw new RefusedTranscript('it found the same rows');
}

function money(amount: Cents): string {
  return formatMoney(amount).replace('$', '');
}

const ARITHMETIC_SIGNALS = ['balance_mismatch', 'total_mismatch'];

/** The facts, with accepted transcripts in the place of the statements that failed. */
export function withReplacement(
  facts: DocumentFacts,
  failing: FailingPages,
  accepted: StatementFacts[],
): DocumentFacts {
  const isReread = (page: number | null): boolean => page !== null && failing.pages.includes(page);
  const statements = [...facts.statements.filter((one) => !failing.statements.includes(one)), ...accepted].sort(
    (a, b) => (a.pages[0] ?? 0) - (b.pages[0] ?? 0),
  );
  const kind = kindOfStatement(accepted[0] as StatementFacts);
  const pages = facts.pages.map((page, index) => (isReread(index + 1) ? { ...page, kind, unread: undefined } : page));
  // Those signs were of our misreading, and not of the document.
  const inspection = facts.inspection && {
    ...facts.inspection,
    signals: facts.inspection.signals.filter(
      ({ code, page }) => !(ARITHMETIC_SIGNALS.includes(code) && isReread(page)),
    ),
  };
  const findings = { ...facts, statements, pages, inspection };
  return { ...findings, ...outcomeOf(findings) };
}
