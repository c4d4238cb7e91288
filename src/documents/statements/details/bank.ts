import { best, mostCommon } from '../../../common/collections.ts';
import { phrasesOf } from '../../sources/lines.ts';
import type { TokenLine } from '../../tables/token-lines.ts';
import { BANKS } from '../../values/lexicon/banks.ts';
import { anyOf, plain } from '../../values/lexicon/fold.ts';

const INSTITUTION =
  anyOf(`\\w*bank, banking (corporation|group|company), bancorp, banque, banco, banca, credit union, fcu,
  building society, sparkasse, caisse, federal savings, savings (and )?loan, 銀行, 银行`);
const NOT_A_NAME =
  anyOf(`statement, account, your, our, you, online, mobile, transfer, deposits?, credits, debits, fees?,
  charges?, code, use, to, by, at, is, with, call, contact, visit, reference, details, routing, name, www, com, information, invoice,
  \\w*afschrift, kontoauszug, releve, extra[ct]+o, estratto, estado, ^bank$, ^credit union$, food bank, blood bank`);
/** Footers part their items with a bar, a bullet or a capital I. */
const DIVIDER = / [|I•·–-] /;
const LEGAL_NAME =
  /((?:(?:[A-Z][\w.&']+|&) ){0,4}(?:Bank|Credit Union)(?: (?:of(?: the)?|&|and)(?: [A-Z]\w+)+)?)[,.]? (?:N\.A\.|National Association|Members? FDIC|is federally insured|All rights reserved)/i;
const WEB_ADDRESS = /[a-z\d]+\.(?:com|org|co|bank)\b/g;
const LISTED_NAME = new RegExp(
  `(?<![\\w.])(?:${BANKS.flatMap(({ name }) => [name, name.toUpperCase()])
    .join('|')
    .replaceAll('.', '\\.')})\\b`,
);
/** In points. */
const LETTERHEAD_SIZE = 13;

/** The bank's name, from the lines of a statement that are not rows: by the plainest evidence that there is. */
export function bankOf(lines: TokenLine[], holderName: string | null): string | null {
  const page = lines[0]?.page;
  const phrases = lines
    .filter((line) => line.page === page)
    .flatMap((line) => phrasesOf(line))
    .flatMap(({ text, box }) =>
      text.split(DIVIDER).map((part) => ({ text: withoutLegalForm(part), top: box[1], size: box[3] - box[1] })),
    )
    .filter(({ text }) => text !== holderName && text.split(' ').length <= 6 && !/\d{3}|^[a-z]+ /.test(text))
    .filter(({ text }) => !NOT_A_NAME.test(plain(text)));
  const named = best(
    phrases.filter(({ text }) => INSTITUTION.test(plain(text))),
    ({ size }) => size,
  );
  if (named) return named.text;
  const texts = lines.map(({ text }) => text).filter((text) => text !== holderName);
  const letterhead = phrases.find(
    ({ text, top, size }) =>
      top < 0.1 * (page?.height ?? 0) &&
      size >= LETTERHEAD_SIZE &&
      /^[\p{L}& ]{3,30}$/u.test(text) &&
      !/checking|savings|summary|activity|history|transactions|card/i.test(text),
  );
  // An account provider's small print names the bank that holds the money, so its own address comes first.
  const addressed = mostCommon(texts.flatMap((text) => text.toLowerCase().match(WEB_ADDRESS) ?? []).map(bankAt));
  const legal = texts.map(legalNameIn).find(Boolean);
  if (addressed && legal?.includes(addressed)) return legal;
  return addressed ?? letterhead?.text ?? legal ?? mostCommon(texts.map(listedNameIn));
}

function withoutLegalForm(text: string): string {
  return text.replace(
    /^(?:©\s*\d*|(?:bank(?: name)?|write):)\s*|,? +(?:N\.?A\.?|Member FDIC\.?)(?=\W|$).*| (?:account )?statement$/gi,
    '',
  );
}

function legalNameIn(text: string): string | undefined {
  // The name starts after the last word of the sentence that leads up to it.
  const name = LEGAL_NAME.exec(text)?.[1]?.replace(
    /^.*(?:\b[a-z]\w*|[a-z]{2}\.) (?=.*\b(?:Bank|BANK|Credit Union))/,
    '',
  );
  return name && !NOT_A_NAME.test(plain(name)) ? name : undefined;
}

function bankAt(address: string): string | null {
  return BANKS.find((bank) => bank.address === address)?.name ?? null;
}

function listedNameIn(text: string): string | null {
  const printed = LISTED_NAME.exec(text)?.[0].toUpperCase();
  return BANKS.find(({ name }) => name.toUpperCase() === printed)?.name ?? null;
}
