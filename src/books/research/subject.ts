/** All that is ever sent to a search service: no owner, street, account or figure. */
export interface Subject {
  name: string;
  dba: string | null;
  city: string | null;
  state: string | null;
}

/** Without a postcode or a comma, two capitals are as likely the end of a street: ST, DR, CT. */
const STATE_AND_POSTCODE =
  /(?:, ?| (?=[A-Z]{2},? (?:\d{5}|[A-Z]\d)))([A-Z]{2})[ ,]*(?:\d{5}(?:-?\d{4})?|[A-Z]\d[A-Z] ?\d[A-Z]\d)?(?:[ ,]+(?:USA?|United States|Canada))?$/;
const END_OF_STREET =
  /^.*(?:\d\S*|\b(?:st|street|ave|avenue|rd|road|blvd|boulevard|dr|drive|ln|lane|way|loop|hwy|highway|pkwy|ct|court|pl|place|cir|trl)\.?(?: [NSEW]{1,2}\b)?|\b(?:ste|suite|unit|apt) \w) /i;

export function subjectOf(business: {
  name: string | null;
  dba: string | null;
  address: string | null;
}): Subject | null {
  const name = business.name ?? business.dba;
  if (!name) return null;
  const address = (business.address ?? '').replace(/\s*\n\s*/g, ', ').trim();
  const found = STATE_AND_POSTCODE.exec(address);
  const lastPart = found ? (address.slice(0, found.index).split(',').at(-1) ?? '').trim() : '';
  const city = /\d/.test(lastPart) ? lastPart.replace(END_OF_STREET, '') : lastPart;
  const isCity = /^\p{L}[\p{L} .'-]{1,30}$/u.test(city);
  return {
    name,
    dba: business.dba === name ? null : business.dba,
    city: isCity ? city : null,
    state: (isCity && found?.[1]) || null,
  };
}

export function placeOf({ city, state }: Subject): string | null {
  return [city, state].filter(Boolean).join(', ') || null;
}

/** Suits are filed in other states, so that search leaves the place out. */
export function queriesFor(subject: Subject): string[] {
  const place = placeOf(subject) ?? '';
  const [legal, trading] = [phrase(subject.name), phrase(subject.dba ?? subject.name)];
  const queries = [
    `${legal} ${place}`,
    `${trading} ${place}`,
    `${trading} ${place} reviews`,
    `${legal} lawsuit OR lien OR judgment OR bankruptcy`,
  ];
  return [...new Set(queries.map((query) => query.replace(/\s+/g, ' ').trim()))];
}

/** A name comes from a borrower's document, so it must not be able to hold a search operator. */
function phrase(name: string): string {
  const bare = name.replace(/,? (?:L\.?L\.?C|Inc|Corp|Ltd|L\.?L?\.?P)\.?$/i, '').replace(/[^\p{L}\p{N}&'’.-]+/gu, ' ');
  return `"${bare.trim().slice(0, 100)}"`;
}
