import { unionOfBoxes } from '../../facts/source.ts';
import type { StatementFacts } from '../../facts/statement-facts.ts';
import { type Phrase, phrasesOf, textOf } from '../../sources/lines.ts';
import type { TokenLine } from '../../tables/token-lines.ts';
import { anyOf, plain } from '../../values/lexicon/fold.ts';

type Holder = StatementFacts['holder'];

export const US_CITY_LINE = /\b[A-Z]{2}\.?,? +\d{5}(?: ?- ?\d{4})?$/;
const CITY_LINES = [
  US_CITY_LINE,
  /\b[A-Z]\d[A-Z] ?\d[A-Z]\d$/,
  /\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}$/,
  /\b(?:NSW|VIC|QLD|WA|SA|TAS|ACT|NT) +\d{4}$/,
  /^[\p{L} .,-]{3,40} (?:\d{5,6}|\d{3} \d{3})$/u,
  /^\d{4,5}(?: ?[A-Z]{2})? \p{Lu}[\p{L}-]+(?: am \p{L}+)?$/u,
];
const END_OF_CITY_LINE = /^(?:[A-Z]{2}|(?:[A-Z]{2} )?\d{5}(?:-\d{4})?)$/;
const STREET =
  /^(?:\d+[\w-]*,? \S|#\d|(?:p\.? ?o\.? ?box|suite|ste|apt|unit|floor|flat|blk|block|level|room|rm)\b)|\p{L}\.? \d{1,4}[a-z]?$/iu;
const BUSINESS =
  anyOf(`llc, l l c, inc, incorporated, corp, corporation, co, company, ltd, limited, llp, lp, pllc, pc, plc,
  pty, pte, gmbh, ag, bv, b v, sarl, sas, sa, sl, srl, dba, group, holdings, enterprises?, services, solutions, partners,
  associates, trust, foundation, church, restaurant, cafe, shop, store, studio, construction, consulting, trucking`);
const NOT_THE_HOLDER =
  anyOf(`bank, banque, banco, credit union, n a, fdic, (customer|member|card ?member|card) (service|services|care),
  statement, page, return service, service requested, questions, payable, inquiries, www, branch, summary, account, period`);
const NAME_LABEL =
  /^(?:(?:account|customer|client|business|company|member) (?:holder(?:'s)? name|name|holder|owner\(?s?\)?|title)|name|prepared for|rekeninghouder|kontoinhaber|titulaire|titular)\s*(?::\s*(.*))?$/i;
const OFFICE = /[ ,-]+(?:owner|president|(?:managing )?member|mbr|manager|treasurer|ceo|sole prop(?:rietor)?)$/i;
const MAX_BLOCK_LINES = 7;

/** Who a statement is addressed to, from the lines of its first page that are not rows. */
export function holderOf(lines: TokenLine[]): Holder {
  const rows = lines.map((line) => withWholeCityLines(phrasesOf(line)));
  const phrases = rows.flat();
  const blocks = phrases
    .filter(
      (phrase) => CITY_LINES.some((pattern) => pattern.test(phrase.text)) && !/account|number|phone/i.test(phrase.text),
    )
    .map((city) => addressBlock(phrases, city))
    .flatMap((block) => holderIn(block) ?? []);
  const addressed = blocks.find((holder) => !/^p\.? ?o\.? ?box/i.test(holder.address ?? '')) ?? blocks[0];
  const holder = addressed ?? { ...sortNames(labelledNames(rows)), address: null };
  // On a business's account the first of several names is the business, even without "LLC".
  const [first, ...people] = holder.people;
  const isOfBusiness = lines.some(({ text }) =>
    /\b(business|commercial) (\w+ )?(checking|savings|account)/i.test(text),
  );
  return !holder.business && first && people.length > 0 && isOfBusiness
    ? { ...holder, business: first, people }
    : holder;
}

/** Mailing machines put two or three spaces before the state and the ZIP code. */
function withWholeCityLines(phrases: Phrase[]): Phrase[] {
  const joined: Phrase[] = [];
  for (const phrase of phrases) {
    const last = joined.at(-1);
    const isNear = last && phrase.box[0] - last.box[2] < 6 * (last.box[3] - last.box[1]);
    if (isNear && /^[\p{L} .,]+$/u.test(last.text) && END_OF_CITY_LINE.test(phrase.text)) {
      const words = [...last.words, ...phrase.words];
      joined[joined.length - 1] = { words, text: textOf(words), box: unionOfBoxes([last.box, phrase.box]) };
    } else {
      joined.push(phrase);
    }
  }
  return joined;
}

/** The phrases set flush with `city` directly above it, from the top. */
function addressBlock(phrases: Phrase[], city: Phrase): string[] {
  const block = [city];
  const size = city.box[3] - city.box[1];
  for (let top = city; block.length < MAX_BLOCK_LINES; ) {
    const { box } = top;
    const above = phrases.findLast(
      (phrase) =>
        phrase.box[3] < box[3] - 0.5 * size &&
        box[3] - phrase.box[3] < 2 * size &&
        Math.abs(phrase.box[0] - box[0]) < 0.8 * size,
    );
    if (!above) break;
    block.unshift(above);
    top = above;
  }
  return block.map((phrase) => phrase.text);
}

function holderIn(block: string[]): Holder | null {
  const isSortingCode = (text: string): boolean => /\d{5}.*\d{3}|^[\W\d]+$|\*{3}|[ADFT]{12}/.test(text);
  const lines = block.slice(block.findLastIndex((text, index) => index < block.length - 2 && isSortingCode(text)) + 1);
  const street = lines.findIndex((text, index) => index > 0 && STREET.test(text));
  const nameCount = street > 0 ? street : Math.max(1, lines.length - 2);
  const nearest = lines.slice(0, nameCount);
  if (lines.length < 2 || NOT_THE_HOLDER.test(plain(nearest.at(-1) ?? ''))) return null;
  const names = nearest.filter(
    (text) =>
      !NOT_THE_HOLDER.test(plain(text)) && !/:$|@|^\p{Ll}/u.test(text) && !NAME_LABEL.test(text) && text.length < 60,
  );
  if (names.length === 0 || (STREET.test(names[0] ?? '') && !BUSINESS.test(plain(names[0] ?? '')))) return null;
  return { ...sortNames(names), address: lines.slice(nameCount).join(', ') };
}

function labelledNames(rows: Phrase[][]): string[] {
  for (const phrases of rows) {
    for (const [index, phrase] of phrases.entries()) {
      const match = NAME_LABEL.exec(phrase.text);
      const name = match && (match[1] || phrases[index + 1]?.text.replace(/^: */, ''));
      if (name && /^\D+$/.test(name) && !NOT_THE_HOLDER.test(plain(name))) return [name];
    }
  }
  return [];
}

/** A first line with someone's attention after it names a business, even without "LLC". */
function sortNames(names: string[]): Pick<Holder, 'business' | 'people'> {
  const attention = /^(?:attn|attention|c\/o)\b[.:]? */i;
  const isBusiness = (name: string, index: number): boolean =>
    !attention.test(name) &&
    (BUSINESS.test(plain(name)) || !looksPersonal(name) || (index === 0 && attention.test(names[1] ?? '')));
  const business = names.find(isBusiness);
  const people = names
    .filter((name, index) => !isBusiness(name, index))
    .flatMap((name) =>
      name
        .replace(attention, '')
        .replace(OFFICE, '')
        .split(/ (?:or|and|&)(?: |$)/i),
    )
    .map((name) => name.replace(/^(?:mr|mrs|ms|miss|dr|herr|frau|mme)\.? /i, '').trim());
  return { business: business?.replace(/^dba:? /i, '') ?? null, people: people.filter(Boolean) };
}

function looksPersonal(name: string): boolean {
  return name.split(/ (?:or|and|&) /i).every((part) => /^[\p{L}.,'’ -]+$/u.test(part) && part.split(' ').length <= 5);
}
