const LEGAL_FORMS =
  /\b(?:l ?l ?c|l ?l ?p|p ?l ?l ?c|l ?p|p ?c|inc|incorporated|corp|corporation|co|company|ltd|limited|the|and|of)\b/g;
const HONORIFICS = /\b(?:mr|mrs|ms|miss|dr|jr|sr|ii|iii|attn)\b/g;
const GENERIC_LENDER_WORDS =
  /^(?:bank|financial|finance|credit|capital|card|cards|services|funding|national|first|loan|loans|auto|union|usa|na)$/;
const STREET_FILLER = /^(?:[nsew]|n[ew]|s[ew]|north|south|east|west|p|o|po)$/;

export function plainWords(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}|['’]/gu, '');
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** A business's name without its legal form: "Ember & Olive Kitchen, LLC" is ember, olive, kitchen. */
export function nameWords(name: string): string[] {
  return plainWords(plainWords(name).join(' ').replace(LEGAL_FORMS, ' '));
}

/** Banks cut names short and drop their last words, so one name may be the start of the other. */
export function sameBusiness(a: string, b: string): boolean {
  const namesIn = (name: string): string[] => name.split(/\bd\/?b\/?a\b/i).map((part) => nameWords(part).join(''));
  const agree = (x: string, y: string): boolean =>
    x === y || (Math.min(x.length, y.length) >= 6 && (x.startsWith(y) || y.startsWith(x)));
  return namesIn(a).some((x) => x !== '' && namesIn(b).some((y) => agree(x, y)));
}

/** Papers and banks abbreviate differently, but all keep the first word that is the lender's own. */
export function sameLender(a: string, b: string): boolean {
  const own = (name: string): string => {
    const words = nameWords(name.replace(/\b(?:u\.? ?s\.? )?small business admin\w*/i, 'SBA'));
    return words.find((word) => !GENERIC_LENDER_WORDS.test(word)) ?? words.join('');
  };
  const [x, y] = [own(a), own(b)];
  return x === y || (Math.min(x.length, y.length) >= 4 && (x.startsWith(y) || y.startsWith(x))) || sameBusiness(a, b);
}

/** In any order, with or without middle names, and with "Dan" for "Daniel". */
export function samePerson(a: string, b: string): boolean {
  const wordsIn = (name: string): string[] => plainWords(plainWords(name).join(' ').replace(HONORIFICS, ' '));
  const [first, second] = [wordsIn(a), wordsIn(b)];
  const shared = first.filter((word) => word.length > 1 && second.includes(word));
  if (shared.length !== 1) return shared.length > 1;
  const [x = '', y = ''] = [first, second].map((words) => words.find((word) => word !== shared[0]));
  return x !== '' && y !== '' && (x.startsWith(y) || y.startsWith(x));
}

/** The house number, the street's first word and the ZIP code decide; suites and abbreviations vary too much. */
export function sameAddress(a: string, b: string): boolean {
  const [first, second] = [addressParts(a), addressParts(b)];
  const zipsAgree = !first.zip || !second.zip || first.zip === second.zip;
  return first.number === second.number && first.street === second.street && zipsAgree;
}

function addressParts(address: string): { number: string; street: string; zip: string } {
  const words = plainWords(address).filter((word) => !STREET_FILLER.test(word));
  const at = words.findIndex((word) => /^\d/.test(word));
  const street = words[at - 1] === 'box' ? 'box' : (words[at + 1] ?? '');
  return { number: words[at] ?? '', street, zip: words.slice(at + 2).findLast((word) => /^\d{5}$/.test(word)) ?? '' };
}
