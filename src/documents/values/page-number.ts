import type { Line } from '../sources/lines.ts';

export interface PageNumber {
  number: number;
  /** Null when only "Page 2" is printed. */
  of: number | null;
}

const PAGE =
  /(?:^|[\s|(])(?:page|pg\.?|seite|blatt|p[aá]gina|p[aá]g\.?|blad|sida|side|strona|halaman)(?: no\.?| number)?:? ?(\d{1,4})(?: ?(?:of|\/|von|de|sur|di|van|av|af|z|dari) ?(\d{1,4}))?(?![\d/.,-])/i;
const REFERENCE = /\b(see|on|to|from|voir)\b\W*$/i;

/** The number that a page prints for itself. */
export function pageNumberOf(pageLines: Line[]): PageNumber | null {
  let found: PageNumber | null = null;
  for (const { text } of pageLines) {
    const match = PAGE.exec(text);
    if (!match || REFERENCE.test(text.slice(0, match.index + 1))) continue;
    const number = Number(match[1]);
    const of = match[2] ? Number(match[2]) : null;
    if (of !== null && of >= number) return { number, of };
    found ??= { number, of: null };
  }
  return found;
}
