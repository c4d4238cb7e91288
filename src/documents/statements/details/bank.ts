import { phrasesOf } from '../../sources/lines.ts';
import type { TokenLine } from '../../tables/token-lines.ts';
import { anyOf, plain } from '../../values/lexicon/fold.ts';

const INSTITUTION =
  anyOf(`\\w*bank, banking (corporation|group|company), bancorp, banque, banco, banca, credit union, fcu,
  building society, sparkasse, caisse, federal savings, 銀行, 银行`);
const NOT_A_NAME =
  anyOf(`statement, account, your, our, you, online, mobile, transfer, deposits?, credits, debits, fees?,
  charges?, code, use, to, by, at, is, with, call, contact, visit, reference, details, routing, name, www, com, information, invoice,
  \\w*afschrift, kontoauszug, releve, extra[ct]+o, estratto, estado`);

/** Banks whose name does not say that they are banks, and whose logo is often only a picture. */
const BRANDS = [
  'Wells Fargo',
  'Chase',
  'Capital One',
  'American Express',
  'Discover',
  'Truist',
  'Regions',
  'Huntington',
  'PNC',
  'Fifth Third',
  'Navy Federal',
  'USAA',
  'Citi',
  'Mercury',
  'Bluevine',
  'Novo',
  'Relay',
  'Brex',
  'Chime',
  'Ally',
  'Santander',
  'Barclays',
  'HSBC',
  'NatWest',
  'Lloyds',
  'Monzo',
  'Revolut',
  'RBC',
  'BMO',
  'CIBC',
  'Desjardins',
  'Westpac',
  'ANZ',
  'DBS',
  'OCBC',
  'UOB',
  'ING',
  'BBVA',
  'Comerica',
];
const BRAND = new RegExp(`\\b(${BRANDS.flatMap((brand) => [brand, brand.toUpperCase()]).join('|')})\\b`);

/** The bank's name, from the lines of a statement that are not rows. */
export function bankOf(lines: TokenLine[], holderName: string | null): string | null {
  const page = lines[0]?.page;
  const phrases = lines
    .filter((line) => line.page === page)
    .flatMap((line) => phrasesOf(line))
    .map(({ text, box }) => ({ text: withoutLegalForm(text), top: box[1], size: box[3] - box[1] }))
    .filter(({ text }) => text !== holderName && text.split(' ').length <= 6 && !/\d{3}/.test(text));
  const named = phrases.filter(({ text }) => isName(text)).sort((a, b) => b.size - a.size)[0];
  if (named) return named.text;

  const letterhead = phrases
    .filter(
      ({ text, top }) =>
        top < 0.1 * (page?.height ?? 0) && /^[\p{L}& ]{3,30}$/u.test(text) && !NOT_A_NAME.test(plain(text)),
    )
    .find(({ size, text }) => size >= 13 && !/checking|savings|summary|activity|history|transactions|card/i.test(text));
  return letterhead?.text ?? mentionedBank(lines);
}

function isName(text: string): boolean {
  const words = plain(text);
  return INSTITUTION.test(words) && !NOT_A_NAME.test(words) && words !== 'bank' && !/^[a-z]+ /.test(text);
}

function withoutLegalForm(text: string): string {
  return text.replace(
    /^(?:©\s*\d*|(?:bank(?: name)?|write):)\s*|,? +(?:N\.?A\.?|Member FDIC\.?)(?=\W|$).*| (?:account )?statement$/gi,
    '',
  );
}

function mentionedBank(lines: TokenLine[]): string | null {
  for (const { text } of lines) {
    const legalName = /((?:[A-Z][\w.&]* ){0,3}Bank(?: of(?: the)?(?: [A-Z]\w+)+)?),? (?:N\.A\.|Member FDIC)/.exec(
      text,
    )?.[1];
    if (legalName && legalName !== 'Bank') return legalName;
  }
  const counts = new Map<string, number>();
  for (const { text } of lines) {
    const printed = BRAND.exec(text)?.[1]?.toUpperCase();
    const brand = BRANDS.find((name) => name.toUpperCase() === printed);
    if (brand) counts.set(brand, (counts.get(brand) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? null;
}
