import { loadBook } from '../../books/load-book.ts';
import type { BookRow } from '../../books/tables.ts';
import type { Actor } from '../../identity/actor.ts';
import { organisationName } from '../../identity/organisations.ts';
import { addDays, calendarDateSchema } from '../../ledger/dates.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import { readSetting } from '../../platform/settings.ts';
import { timestamp } from '../../platform/time.ts';
import { sayDate } from '../../underwriting/phrasing.ts';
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
  const today = calendarDateSchema.parse(timestamp().slice(0, 10));
  const common = {
    business: (await loadBook(platform, book)).data.parsed.business.name ?? book.name,
    broker: book.broker ?? '',
    creditor: await creditorOf(platform.db, book.organisation_id, settings),
    creditor_address: settings.creditor_address || ADDRESS_BLANK,
    sender: actor.name,
    date: sayDate(today),
  };
  const open = (await listStips(platform, book)).stips.filter(({ status }) => status === 'open');
  const stips = numbered(open.map(({ text }) => text));
  const stip_ids = open.map(({ id }) => id);

  switch (request.kind) {
    case 'request': {
      if (!stips && !request.body)
        throw new AppError('conflict', 'No stip is open. Add what you want to ask for first.');
      const deadline = sayDate(addDays(today, settings.days_to_reply));
      return { ...fillTemplate(settings, 'request', { ...common, stips, deadline }), grounds: { stip_ids } };
    }
    case 'decline': {
      const reasons = numbered(book.deal_status === 'declined' ? JSON.parse(book.decline_reasons) : []);
      if (!reasons)
        throw new AppError('conflict', 'A notice gives the recorded reasons. Decline the deal with a reason first.');
      const values = { ...common, reasons, ecoa_notice: ecoaNotice(settings.agency) };
      return { ...fillTemplate(settings, 'decline', values), grounds: {} };
    }
  }
}

export async function creditorOf(db: Db, organisationId: string, { creditor }: LetterSettings): Promise<string> {
  return creditor || organisationName(db, organisationId);
}

function numbered(items: string[]): string {
  return items.map((item, index) => `${index + 1}. ${item}`).join('\n');
}
