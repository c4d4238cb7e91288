import { isDepositAccount } from '../../ledger/accounts.ts';
import { toCents } from '../../ledger/money.ts';
import { sayCount } from '../../ledger/phrasing.ts';
import type { Parsed } from '../book-data.ts';
import { spanOf } from '../periods.ts';
import type { Policy } from '../policy.ts';
import { RULES_VERSION } from '../rulebook/lists.ts';
import type { Basis } from '../schema/analytics.ts';
import type { Account, BookDocument } from '../schema/ledger.ts';
import type { MeasuredAccount } from './months.ts';
import { hasUnknownCost, includedStatements, type Scope } from './scope.ts';

type LeftOut = Basis['left_out'][number];

export function basisOf(parsed: Parsed, policy: Policy, scope: Scope, headline: readonly MeasuredAccount[]): Basis {
  const statements = scope.accounts.flatMap(includedStatements);
  const span = spanOf(statements);
  const idsWhere = (reconciled: boolean | null): string[] =>
    statements.filter((statement) => statement.reconciled === reconciled).map(({ id }) => id);
  return {
    currency: scope.currency,
    account_ids: [...scope.accountIds],
    period_start: span?.start ?? null,
    period_end: span?.end ?? null,
    unreconciled_statement_ids: idsWhere(false),
    unchecked_statement_ids: idsWhere(null),
    left_out: [
      ...parsed.accounts.filter(({ id }) => !scope.accountIds.has(id)).map((account) => accountLeftOut(account, scope)),
      ...parsed.documents.flatMap(documentLeftOut),
      ...parsed.positions
        .filter(({ excluded }) => excluded)
        .map(
          ({ id, lender }): LeftOut => ({
            kind: 'position',
            id,
            message: `${lender} was excluded from the debt figures.`,
          }),
        ),
      ...scope.positions.filter(hasUnknownCost).map(
        ({ id, lender }): LeftOut => ({
          kind: 'position',
          id,
          message: `No payment to ${lender} shows yet, so monthly payments and holdback leave it out.`,
        }),
      ),
      ...rowsLeftOut(parsed, new Set(statements.map(({ id }) => id))),
      ...headline.flatMap(balancesLeftOut),
    ],
    revenue: policy.revenue,
    rules_version: RULES_VERSION,
    low_balance_threshold: toCents(policy.low_balance_threshold),
  };
}

function accountLeftOut(account: Account, { currency }: Scope): LeftOut {
  const { id, label, type } = account;
  if (includedStatements(account).length === 0) return { kind: 'account', id, message: `${label} was excluded.` };
  const why = isDepositAccount(type) ? `is in ${account.currency}, not ${currency}` : 'is a card or loan account';
  return { kind: 'account', id, message: `${label} ${why}.` };
}

function documentLeftOut({ id, name, status, needs, excluded }: BookDocument): LeftOut[] {
  if (excluded) return [{ kind: 'document', id, message: `${name} was excluded.` }];
  return status === 'failed' || needs === 'password'
    ? [{ kind: 'document', id, message: `${name} could not be read.` }]
    : [];
}

function rowsLeftOut({ transactions }: Parsed, statementIds: ReadonlySet<string>): LeftOut[] {
  const { length } = transactions.filter(({ excluded, statement_id }) => excluded && statementIds.has(statement_id));
  if (length === 0) return [];
  return [
    {
      kind: 'transactions',
      id: null,
      message: `${sayCount(length, 'excluded transaction')}: counted only in balances.`,
    },
  ];
}

function balancesLeftOut({ account, slice }: MeasuredAccount): LeftOut[] {
  const { length } = slice.days.filter(({ balance }) => balance === null);
  if (length === 0) return [];
  const message = `${account.label} shows no balance for ${sayCount(length, 'day')}, which the balance figures leave out.`;
  return [{ kind: 'balances', id: account.id, message }];
}
