import { byId, groupBy } from '../../common/collections.ts';
import { isDepositAccount } from '../../ledger/accounts.ts';
import { dayNumber } from '../../ledger/dates.ts';
import type { Ledger, LedgerRow } from '../assembly/ledger.ts';
import type { Merchant } from '../assembly/merchant.ts';
import { spanOf } from '../periods.ts';
import type { Policy } from '../policy.ts';
import { TRADES } from '../rulebook/word-rules.ts';
import { normalise } from '../rulebook/words.ts';
import type { Account } from '../schema/ledger.ts';
import type { ModelView } from '../schema/questions.ts';
import { directionOf } from '../schema/tags.ts';
import { addClue, type Clue, type Entry, WEIGHTS } from './entry.ts';
import { bankChargeClue, feeSizeOf } from './evidence/bank-charges.ts';
import { weighBouncedDeposits } from './evidence/bounced-deposits.ts';
import { type Context, oppositesFinder } from './evidence/context.ts';
import {
  weighFundingByTiming,
  weighLendersOtherRows,
  weighLendersRefunds,
  weighLendingNames,
} from './evidence/funding.ts';
import { weighItemFees } from './evidence/item-fees.ts';
import { type NamedParties, weighPapers } from './evidence/papers.ts';
import { onDebtAccount, presumption } from './evidence/presumption.ts';
import { weighRelatedParties } from './evidence/related-parties.ts';
import { weighLeases, weighLendersFees, weighRepayments } from './evidence/repayments.ts';
import { weighRetries } from './evidence/retries.ts';
import { weighReturns } from './evidence/returns.ts';
import { weighSavedRules } from './evidence/saved-rules.ts';
import { weighTransfers, weighTransfersWithDebts } from './evidence/transfers.ts';
import { weighTwoWayParties } from './evidence/two-way.ts';
import { weighAgainstUsualRun, weighRepeatPayers } from './evidence/usual-run.ts';
import { type Rulebook, wordClues } from './evidence/words.ts';
import { readRows } from './parse/read-rows.ts';
import type { Holder, Wording } from './parse/wording.ts';
import { funderFinder, shippedFundersFor } from './registry.ts';
import { Streams } from './streams.ts';

export type TaggingPolicy = Pick<Policy, 'revenue' | 'funders' | 'removed_funders' | 'rules'>;

/** What is known besides the rows. */
export interface Knowledge extends NamedParties {
  merchant: Merchant;
  policy: TaggingPolicy;
  views: readonly ModelView[];
}

/** Each currency's rows with all their evidence. Money in two currencies is never set side by side. */
export function weighRows(ledger: Ledger, knowledge: Knowledge): Context[] {
  const {
    merchant: { business, owners },
    policy,
  } = knowledge;
  const accounts = byId(ledger.accounts);
  const holder = {
    businessNames: [business.name, business.dba].filter((name) => name !== null),
    ownerNames: owners.map(({ name }) => name),
  };
  const described = normalise([...holder.businessNames, business.industry ?? ''].join(' '));
  const trades = Object.keys(TRADES).filter((trade) => TRADES[trade]?.words.in(described));
  const registry = { own: funderFinder(policy.funders), shipped: funderFinder(shippedFundersFor(policy)) };
  const rows = ledger.statements.flatMap((statement) => statement.rows);
  const all = entriesOf(rows, accounts, holder, { registry, trades, revenue: policy.revenue });
  const span = spanOf(ledger.accounts.flatMap(({ statements }) => statements));

  return [...groupBy(all, ({ row }) => accounts.get(row.account_id)?.currency).values()].map((entries) => {
    weighRetries(entries);
    const context: Context = {
      entries,
      streams: new Streams(entries),
      accounts,
      holder,
      trades,
      revenue: policy.revenue,
      firstDay: span ? dayNumber(span.start) : (entries[0] as Entry).day,
      lastDay: span ? dayNumber(span.end) : (entries.at(-1) as Entry).day,
      opposites: oppositesFinder(entries),
    };
    weighBook(context, ledger, knowledge);
    return context;
  });
}

/** Each step only adds clues. The order goes from facts to inferences, as a later step may ask how a row leans so far. */
function weighBook(context: Context, ledger: Ledger, knowledge: Knowledge): void {
  weighSavedRules(context, knowledge.policy.rules);
  weighTransfersWithDebts(context);
  weighReturns(context);
  weighTransfers(context);
  weighPapers(context, knowledge);
  weighRelatedParties(context);
  weighBouncedDeposits(context);
  weighItemFees(context, ledger.statements);

  weighLendingNames(context);
  weighRepayments(context);
  weighLeases(context);
  weighLendersOtherRows(context);
  weighLendersFees(context);
  weighLendersRefunds(context);
  weighFundingByTiming(context);

  weighTwoWayParties(context);
  weighRepeatPayers(context);
  weighAgainstUsualRun(context);
  weighModelViews(context.entries, knowledge.views);
}

function entriesOf(
  rows: readonly LedgerRow[],
  accounts: ReadonlyMap<string, Account>,
  holder: Holder,
  rulebook: Rulebook,
): Entry[] {
  const wordings = readRows(rows, holder);
  const known = new Map<string, Clue[]>();
  const entries = rows.map((row, index): Entry => {
    const wording = wordings[index] as Wording;
    const onDepositAccount = isDepositAccount((accounts.get(row.account_id) as Account).type);
    const { text, party, channel, owner, namesMaskedAccount } = wording;
    const size = row.amount === 0 ? 'zero' : feeSizeOf(row.amount);
    const key = [text, party, channel, owner, namesMaskedAccount, row.amount > 0, size, onDepositAccount].join();
    const clues = known.get(key) ?? cluesOf(row, wording, onDepositAccount, rulebook);
    known.set(key, clues);
    return { row, day: dayNumber(row.date), onDepositAccount, wording, clues, pair: null };
  });
  return entries.sort((a, b) => a.day - b.day);
}

function cluesOf({ amount }: LedgerRow, wording: Wording, onDepositAccount: boolean, rulebook: Rulebook): Clue[] {
  const direction = directionOf(amount);
  if (!onDepositAccount) return [onDebtAccount(wording, direction)];
  const charge = amount > 0 ? null : bankChargeClue(wording, feeSizeOf(amount));
  // A funder tries an account with an entry of zero, which is no payment.
  const clues = amount === 0 ? [presumption(wording, direction)] : wordClues(wording, direction, rulebook);
  return charge ? [...clues, charge] : clues;
}

function weighModelViews(entries: readonly Entry[], views: readonly ModelView[]): void {
  const viewOf = new Map(views.flatMap((view) => view.transaction_ids.map((id) => [id, view] as const)));
  if (viewOf.size === 0) return;
  for (const entry of entries) {
    const view = viewOf.get(entry.row.id);
    if (view) addClue([entry], { source: 'model', tag: view.tag, weight: WEIGHTS.likely, reason: view.reason });
  }
}
