import type { BookRow } from '../../books/book-row.ts';
import { loadBook } from '../../books/load-book.ts';
import { composeLetter } from '../../deals/letters/compose.ts';
import { draftLetter } from '../../deals/letters/letters.ts';
import type { NewLetter } from '../../deals/letters/schemas.ts';
import { type NewOffer, saveOffer } from '../../deals/offers/offers.ts';
import { priceOffer } from '../../deals/offers/price-offer.ts';
import { sayOffer } from '../../deals/offers/wording.ts';
import { addStips } from '../../deals/stips/stips.ts';
import { type Actor, systemActor } from '../../identity/actor.ts';
import { type Cents, formatMoney } from '../../ledger/money.ts';
import type { Db } from '../../platform/database/tables.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Offer } from '../../underwriting/pricing/offer.ts';
import { percent, type Review } from './review.ts';

/** What the agent may propose for a deal. None of them decides it, or sends anything. */
export type DealChange =
  { kind: 'offer'; offer: NewOffer } | { kind: 'stips'; stips: string[] } | { kind: 'letter'; letter: NewLetter };

/** What it would be on the Book as it stands. Fails with the reason if it does not fit. */
export async function reviewDealChange(
  platform: Platform,
  actor: Pick<Actor, 'name'>,
  book: BookRow,
  change: DealChange,
): Promise<Review> {
  const lines = (...changes: { description: string; text?: string }[]): Review['changes'] =>
    changes.map((each) => ({ ...each, rows: [], row_count: 0 }));
  switch (change.kind) {
    case 'offer': {
      const offer = priceOffer(await loadBook(platform, book), change.offer);
      const limits = offer.outside_program.map((description) => ({ description }));
      return { changes: lines(describeOffer(offer), ...limits), effects: effectsOf(offer) };
    }
    case 'stips':
      return { changes: lines(...change.stips.map((description) => ({ description }))), effects: [] };
    case 'letter': {
      const { subject, body } = {
        ...(await composeLetter(platform, systemActor(book.organisation_id, actor.name), book, change.letter)),
        ...change.letter,
      };
      return { changes: lines({ description: subject, text: body }), effects: [] };
    }
  }
}

/** Stips and drafts are not stored twice, so for them `markAccepted` needs no shared transaction. */
export async function applyDealChange(
  platform: Platform,
  actor: Actor,
  book: BookRow,
  change: DealChange,
  markAccepted: (db: Db) => Promise<void>,
): Promise<void> {
  if (change.kind === 'offer') return void (await saveOffer(platform, actor, book, change.offer, markAccepted));
  if (change.kind === 'stips')
    await addStips(
      platform,
      actor,
      book,
      change.stips.map((text) => ({ text })),
    );
  else await draftLetter(platform, actor, book, change.letter);
  await markAccepted(platform.db);
}

function describeOffer(offer: Offer): { description: string; text: string } {
  const money = (amount: Cents | null): string =>
    amount === null ? 'an unknown amount' : formatMoney(amount, offer.currency);
  const details = [
    `${money(offer.payback)} is paid back in all.`,
    ...offer.payoffs.map(
      ({ lender, amount, estimated }) => `Pays off ${lender}: ${money(amount)}${estimated ? ', an estimate' : ''}.`,
    ),
    `The borrower gets ${money(offer.net_after_payoffs)}, after fees of ${money(offer.fees)}.`,
    offer.commission > 0 && `The broker gets ${money(offer.commission)}.`,
    offer.replay.days_short !== null &&
      `Replayed on the statements, it adds ${offer.replay.days_short} days below zero.`,
  ];
  return { description: sayOffer(offer), text: details.filter(Boolean).join('\n') };
}

function effectsOf({ existing_holdback, total_holdback }: Offer): Review['effects'] {
  return [{ metric: 'Debt as a share of revenue', before: percent(existing_holdback), after: percent(total_holdback) }];
}
