import { compareText, groupBy, mostCommon, unique } from '../../common/collections.ts';
import { type CalendarDate, calendarDate } from '../../ledger/dates.ts';
import { businessKey, personKey } from '../rulebook/names.ts';
import type { Warning } from '../schema/ledger.ts';
import type { Business, Owner } from '../schema/merchant.ts';
import type { BookForms } from '../schema/papers.ts';
import type { FiledStatement } from './readings.ts';

export interface Merchant {
  business: Business;
  owners: Owner[];
}

/** The statements' holder comes first, as it is the bank's word; forms fill in the rest. */
export function identifyMerchant(readings: readonly FiledStatement[], forms: BookForms): Merchant {
  const holders = readings.filter(({ excluded }) => !excluded).map(({ holder }) => holder);
  const applied = (
    key: 'business_name' | 'dba' | 'address' | 'phone' | 'ein' | 'industry' | 'start_date',
  ): string | null => mostCommon(forms.applications.map(({ fields }) => fields[key]));
  const filed = (key: 'business_name' | 'ein'): string | null =>
    mostCommon(forms.tax_returns.map(({ fields }) => fields[key]));
  const [name, dba] = mostCommon(holders.map(({ business }) => business))?.split(/,?\s+D\/?B\/?A\b[:.]?\s*/i) ?? [];

  const owners = [
    ...forms.applications.flatMap((application) => application.owners),
    ...holders.flatMap(({ people }) => people.map((person) => ({ name: person, ownership_percent: null }))),
  ];
  return {
    business: {
      name: name ?? applied('business_name') ?? filed('business_name'),
      dba: dba ?? applied('dba'),
      address: mostCommon(holders.map(({ address }) => address)) ?? applied('address'),
      phone: applied('phone'),
      ein: applied('ein') ?? filed('ein'),
      industry: applied('industry'),
      started_on: readStartDate(applied('start_date') ?? ''),
    },
    owners: mergeOwners(owners),
  };
}

function mergeOwners(mentions: readonly Owner[]): Owner[] {
  const people = [...groupBy(mentions, ({ name }) => personKey(name)).values()];
  const owners = people.map((same) => ({
    name: mostCommon(same.map(({ name }) => name)) ?? '',
    ownership_percent: same.find((owner) => owner.ownership_percent !== null)?.ownership_percent ?? null,
  }));
  return owners.sort((a, b) => (b.ownership_percent ?? 0) - (a.ownership_percent ?? 0) || compareText(a.name, b.name));
}

const MONTH_NAMES = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** Applications write 2019-03-15, 03/15/2019, 03/2019 or March 2019. A year alone is too vague to screen on. */
function readStartDate(text: string): CalendarDate | null {
  const year = /\b(?:19|20)\d\d\b/.exec(text)?.[0];
  if (!year) return null;
  const numbers = (text.replace(year, '').match(/\d+/g) ?? []).map(Number);
  const named = MONTH_NAMES.findIndex((month) => text.toLowerCase().includes(month)) + 1;
  const [month = 0, day = 1] = named > 0 ? [named, ...numbers] : numbers;
  return calendarDate(Number(year), month, day);
}

export function checkHolders(readings: readonly FiledStatement[]): Warning[] {
  const named = readings.filter(({ excluded, holder }) => !excluded && holder.business !== null);
  const byHolder = [...groupBy(named, ({ holder }) => businessKey(holder.business ?? '').slice(0, 12)).values()];
  if (byHolder.length < 2) return [];
  const names = byHolder.map((same) => mostCommon(same.map(({ holder }) => holder.business))).sort();
  return [
    {
      code: 'different_holders',
      message: `The statements name different holders: ${names.join('; ')}. Exclude any that are not the applicant’s.`,
      account_id: null,
      document_ids: unique(named.map(({ document }) => document.id)).sort(),
    },
  ];
}
