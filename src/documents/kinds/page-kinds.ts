import type { DocumentKind } from '../facts.ts';
import { linesOf } from '../sources/lines.ts';
import type { PageText } from '../sources/page-text.ts';

type Paper = Exclude<DocumentKind, 'bank_statement' | 'card_statement' | 'financial_report' | 'email'>;

interface Vocabulary {
  /** What such a paper calls itself, near the top of its first page. */
  title: RegExp;
  /** Words that it uses throughout. Each alternative counts once. */
  terms: RegExp;
}

const PAPERS: Record<Paper, Vocabulary> = {
  tax_return: {
    title:
      /income tax return|return of partnership income|profit or loss from business|tax return transcript|\bform (?:1040|1120|1065)\b|\bomb no\b|^schedule (?:[a-l1-3]|se|k-1|m-\d)\b/m,
    terms:
      /omb no|1545-\d{4}|internal revenue service|department of the treasury|paperwork reduction|see instructions|attach (?:form|schedule|statement)|(?:add|subtract|combine) lines?|\bform (?:1040|1120|1065)|adjusted gross income|taxable income|gross receipts|cost of goods sold|identification number|social security number|tax year|total deductions|depreciation|\bschedule [a-l]\b|gross profit/g,
  },
  credit_report: {
    title:
      /\bcredit (?:report|file|profile|history|disclosure|summary|score report)\b|\btri-?merge|(?:3|three)[- ]bureau|\bequifax\b|\bexperian\b|\btrans ?union\b|dun (?:&|and) bradstreet/,
    terms:
      /credit (?:report|file|profile)|credit score|\bfico\b|vantage ?score|paydex|intelliscore|trade ?lines?|(?:hard|soft|credit|recent|regular|promotional) inquir|^inquiries|public records?|\bequifax\b|\bexperian\b|\btrans ?union\b|date opened|date reported|last reported|high (?:credit|balance)|(?:pays?|paid) as agreed|pay(?:ment)? (?:status|history)|date updated|(?:account|loan) type|account status|monthly payment|creditor|derogatory|\brevolving\b|\binstallment\b|collections|date of birth|past due|credit accounts/gm,
  },
  application: {
    title:
      /\b(?:loan|funding|credit|merchant|financing|finance|business|advance|capital|lending|borrower|mortgage|lease)\b.{0,30}\bapplication\b|^application\b|pre-?qualification (?:form|request)|borrower information form/m,
    terms:
      /legal (?:business )?name|funding requested|business (?:legal )?name|company name|\bdba\b|d\/b\/a|tax id|\bein\b|ownership|amount requested|requested amount|loan amount|(?:use|purpose) of (?:funds|loan|proceeds)|loan purpose|date of birth|\bssn\b|social security|applicant|signature|(?:annual|monthly) (?:gross )?(?:revenue|sales|income)|entity type|start date|home address|authoriz\w+|employer|e-?mail/g,
  },
  other: {
    title:
      /^(?:\S+ ){0,4}(?:invoice|purchase order|quotation|(?:lease|rental|operating|purchase|loan) agreement|articles of (?:organization|incorporation)|driver'?s? licen[sc]e|profit (?:and|&) loss|income statement|balance sheet|pay ?(?:stub|slip)|earnings statement|certificate of)\b/m,
    terms:
      /bill(?:ed)? to|ship to|invoice (?:date|n[ou]|#)|invoice:|sub ?total|unit price|quantity|\bqty\b|sales tax|landlord|tenant|hereby|whereas|witness|governing law|net income|gross profit|total (?:assets|liabilities|expenses)|gross pay|net pay|\bytd\b|registered agent|\bdob\b|expires/g,
  },
};

const STATEMENT_TERMS =
  /(?:beginning|opening|starting|previous|ending|closing|new) (?:ledger )?balance|balance (?:brought |carried )?forward|statement (?:period|ending)|minimum payment due|daily (?:ending |ledger )?balance|deposits and (?:other )?(?:credits|additions)|withdrawals/g;
const STARTS_WITH_DATE = /^(?:\d{1,4}[./-]\d{1,2}|\d{1,2} ?\p{L}{3}|\p{L}{3,9}\.? \d{1,2}\b)/u;
const HOLDS_DECIMALS = /\d[.,]\d\d\b/;
const TITLE_LINES = 12;

/**
 * The kind of each page. `bank_statement` means that the statement reader should try it: a page is something else
 * only on evidence, since a statement may be in any language and this knows only English.
 */
export function classifyPages(pages: PageText[]): DocumentKind[] {
  const kinds: DocumentKind[] = [];
  for (const page of pages) kinds.push(classifyPage(page, kinds.at(-1)));
  return kinds;
}

function classifyPage(page: PageText, previous: DocumentKind | undefined): DocumentKind {
  const lines = linesOf(page).map((line) => line.text.toLowerCase());
  const ledgerLines = lines.filter((line) => STARTS_WITH_DATE.test(line) && HOLDS_DECIMALS.test(line));
  // A transaction may name the tax office, a bureau or an invoice, so its words are no evidence.
  const prose = lines.filter((line) => !ledgerLines.includes(line));
  const text = prose.join('\n');
  const top = prose
    .slice(0, TITLE_LINES)
    .filter((line) => line.length < 130)
    .join('\n');

  const claims = (Object.keys(PAPERS) as Paper[]).flatMap((kind) => {
    const titled = PAPERS[kind].title.test(top);
    if (!titled && kind !== previous && kind !== 'tax_return') return [];
    const terms = distinct(text, PAPERS[kind].terms);
    const needed = titled ? (kind === 'other' ? 2 : 3) : kind === previous ? 2 : 6;
    return terms >= needed ? [{ kind, terms, weight: terms + (titled ? 3 : 0) }] : [];
  });
  const best = claims.sort((a, b) => b.weight - a.weight)[0];
  if (!best) return 'bank_statement';

  const statementTerms = distinct(lines.join('\n'), STATEMENT_TERMS);
  // Other papers list dated amounts too, but the more there are, the more it takes to overrule them.
  const ledgerWeight = ledgerLines.length < 4 ? 0 : Math.min(6, 2 + ledgerLines.length / 5);
  return best.terms > 3 * statementTerms + ledgerWeight ? best.kind : 'bank_statement';
}

function distinct(text: string, terms: RegExp): number {
  return new Set(text.match(terms)).size;
}
