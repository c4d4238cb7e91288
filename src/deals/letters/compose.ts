import { loadBook } from '../../books/load-book.ts';
import type { BookRow } from '../../books/tables.ts';
import { today } from '../../books/today.ts';
import type { Actor } from '../../identity/actor.ts';
import { organisationName } from '../../identity/organisations.ts';
import { addDays } from '../../ledger/dates.ts';
import { type Cents, formatMoney } from '../../ledger/money.ts';
import { sayDate } from '../../ledger/phrasing.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { readSetting } from '../../platform/settings.ts';
import { standingDecision } from '../decisions/decisions.ts';
import { assertOpen, getOffer, type SavedOffer } from '../offers/offers.ts';
import { sayOffer } from '../offers/wording.ts';
import { listStips } from '../stips/stips.ts';
import { ADDRESS_BLANK, ecoaNotice } from './required-content.ts';
import type { Grounds, NewLetter } from './schemas.ts';
import { fillTemplate, type LetterSettings, letterSettings, type Template } from './templates.ts';

/** Fills the organisation's template from the Book. */
export async function composeLetter(
  platform: Platform,
  actor: Actor,
  book: BookRow,
  request: NewLetter,
): Promise<Template & { grounds: Grounds }> {
  const settings = await readSetting(platform, book.organisation_id, letterSettings);
  const common = {
    business: (await loadBook(platform, book)).data.parsed.business.name ?? book.name,
    broker: book.broker ?? '',
    creditor: await creditorOf(platform.db, book.organisation_id, settings),
    creditor_address: settings.creditor_address || ADDRESS_BLANK,
    sender: actor.name,
    date: sayDate(today()),
  };
  const open = (await listStips(platform, book)).stips.filter(({ status }) => status === 'open');
  const stips = numbered(open.map(({ text }) => text));
  const stip_ids = open.filter(({ text }) => request.body?.includes(text) ?? true).map(({ id }) => id);

  switch (request.kind) {
    case 'request': {
      if (!stips && !request.body)
        throw new AppError('conflict', 'No stip is open. Add what you want to ask for first.');
      const deadline = sayDate(addDays(today(), settings.days_to_reply));
      return { ...fillTemplate(settings, 'request', { ...common, stips, deadline }), grounds: { stip_ids } };
    }
    case 'offer': {
      if (!request.offer_id) throw new AppError('invalid_input', 'Say which saved offer the letter is about.');
      const offer = await getOffer(platform.db, book, request.offer_id);
      assertOpen(offer);
      const values = { ...common, offer: describeOffer(offer), stips: stips && `Before funding, we need:\n${stips}` };
      return { ...fillTemplate(settings, 'offer', values), grounds: { offer_id: offer.id, stip_ids } };
    }
    case 'decline': {
      const decision = await standingDecision(platform, book);
      if (decision?.deal_status !== 'declined' || decision.decline_reasons.length === 0) {
        throw new AppError('conflict', 'A notice gives the recorded reasons. Decline the deal with a reason first.');
      }
      const values = {
        ...common,
        reasons: numbered(decision.decline_reasons),
        ecoa_notice: ecoaNotice(settings.agency),
      };
      return { ...fillTemplate(settings, 'decline', values), grounds: { decision_id: decision.id } };
    }
  }
}

function describeOffer(offer: SavedOffer): string {
  const { payback, fees, payoffs, net_after_payoffs, expires_on } = offer;
  const money = (amount: Cents | null): string => (amount === null ? 'not known' : formatMoney(amount, offer.currency));
  return [
    `${sayOffer(offer)}.`,
    `Total of payments: ${money(payback)}`,
    fees > 0 && `Fees kept back: ${money(fees)}`,
    ...payoffs.map(
      ({ lender, amount, estimated }) => `Pays off ${lender}: ${estimated ? 'about ' : ''}${money(amount)}`,
    ),
    `Paid to the business: ${payoffs.some(({ estimated }) => estimated) ? 'about ' : ''}${money(net_after_payoffs)}`,
    expires_on && `Open until ${sayDate(expires_on)}`,
  ]
    .filter(Boolean)
    .join('\n');
}

export async function creditorOf(db: Db, organisationId: string, { creditor }: LetterSettings): Promise<string> {
  return creditor || organisationName(db, organisationId);
}

function numbered(items: string[]): string {
  return items.map((item, index) => `${index + 1}. ${item}`).join('\n');
}
