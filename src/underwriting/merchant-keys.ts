import { unique } from '../common/collections.ts';
import type { Parsed } from './book-data.ts';
import { businessKey } from './rulebook/names.ts';
import type { EarlierSubmission } from './schema/merchant.ts';

export interface EarlierBook {
  id: string;
  name: string;
  history?: string | null;
  /** From `merchantKeys`. */
  keys: readonly string[];
}

type Identity = Pick<Parsed, 'business' | 'owners' | 'accounts'>;
type KeyKind = EarlierSubmission['matched_on'][number];

/** What to store for each Book, so that a later one can tell it is the same merchant. One shared key is a match. */
export function merchantKeys({ business, owners, accounts }: Identity): string[] {
  const ein = business.ein?.replace(/\D/g, '') ?? '';
  const names = [business.name, business.dba].map((name) => businessKey(name ?? '')).filter((key) => key.length >= 4);
  // Four digits repeat across merchants, so an account matches only together with an owner or an address.
  const holders = [...owners.map(({ name }) => name), business.address ?? ''].map(businessKey).filter(Boolean);
  const numbers = accounts.filter(({ last4, excluded }) => last4 && !excluded).map(({ last4 }) => last4);
  return unique([
    ...(ein.length === 9 ? [`ein:${ein}`] : []),
    ...numbers.flatMap((last4) => holders.map((holder) => `account:${last4}:${holder}`)),
    ...names.map((name) => `business_name:${name}`),
  ]);
}

export function findEarlierSubmissions(identity: Identity, books: readonly EarlierBook[]): EarlierSubmission[] {
  const ours = merchantKeys(identity);
  return books.flatMap(({ id, name, keys, history = null }) => {
    const shared = ours.filter((key) => keys.includes(key));
    const matched_on = unique(shared.map((key) => key.split(':')[0] as KeyKind));
    return shared.length > 0 ? [{ book_id: id, name, matched_on, history }] : [];
  });
}
