import { normalise, splitList } from './rulebook/words.ts';

export const STATES: ReadonlyMap<string, string> = new Map(
  splitList(`AL Alabama, AK Alaska, AZ Arizona, AR Arkansas, CA California, CO Colorado, CT Connecticut, DE Delaware
    DC District of Columbia, FL Florida, GA Georgia, HI Hawaii, ID Idaho, IL Illinois, IN Indiana, IA Iowa, KS Kansas
    KY Kentucky, LA Louisiana, ME Maine, MD Maryland, MA Massachusetts, MI Michigan, MN Minnesota, MS Mississippi
    MO Missouri, MT Montana, NE Nebraska, NV Nevada, NH New Hampshire, NJ New Jersey, NM New Mexico, NY New York
    NC North Carolina, ND North Dakota, OH Ohio, OK Oklahoma, OR Oregon, PA Pennsylvania, PR Puerto Rico
    RI Rhode Island, SC South Carolina, SD South Dakota, TN Tennessee, TX Texas, UT Utah, VT Vermont, WV West Virginia
    VA Virginia, WA Washington, WI Wisconsin, WY Wyoming`).map((entry) => [entry.slice(0, 2), entry.slice(3)]),
);

const COUNTRY = / (?:USA?|U S(?: A)?|UNITED STATES(?: OF AMERICA)?)$/;
const ZIP = / \d{5}(?: ?\d{4})?$/;

/** The code of the US state that an address ends with. */
export function stateOf(address: string | null): string | null {
  const words = normalise(address ?? '').replace(COUNTRY, '');
  // Without a ZIP code or a comma before it, CT or NE is as likely the end of a street.
  const ending = ZIP.test(words) ? words.replace(ZIP, '') : null;
  const lastPart = normalise(
    address
      ?.replace(/,\s*(?:USA?|United States)\s*$/i, '')
      .split(/[,\n]/)
      .at(-1) ?? '',
  );
  for (const [code, name] of STATES) {
    const isNamed = (word: string): boolean => (ending ? ` ${ending}`.endsWith(` ${word}`) : lastPart === word);
    if (isNamed(code) || isNamed(normalise(name))) return code;
  }
  return null;
}
