import { linesOf, phrasesOf } from '../sources/lines.ts';
import type { PageText } from '../sources/page-text.ts';
import { fold } from '../values/lexicon/fold.ts';
import type { PaperWords } from '../values/lexicon/papers.ts';
import {
  ACCOUNT_CUES,
  BANK_NAMES,
  BANK_ROWS,
  BANKING_CUES,
  CARD_ROWS,
  DECISIVE,
  FINANCIAL_REPORTS,
  FORMS,
  OTHER_PAPERS,
} from '../values/lexicon/papers.ts';

const PAPERS = { ...FORMS, ...FINANCIAL_REPORTS, ...OTHER_PAPERS } as const;
export type Paper = keyof typeof PAPERS;
export type FinancialReportKind = keyof typeof FINANCIAL_REPORTS;

/** What speaks for one kind of paper that is no statement. */
export interface Claim {
  paper: Paper;
  isTitled: boolean;
  terms: number;
  weight: number;
}

/** What the words of a page or a sheet say about its kind. */
export interface Evidence {
  /** The weight of all that speaks for a statement. */
  statement: number;
  /** How many of those cues only a bank prints. */
  banking: number;
  namesBank: boolean;
  /** It labels an opening and a closing balance, as no form does. */
  hasBothBalances: boolean;
  /** The words of other papers are known only in English. */
  isEnglish: boolean;
  /** The heaviest first. */
  claims: Claim[];
  /** How many lines hold a date and an amount. */
  rows: number;
}

export interface SheetCells {
  name: string | null;
  rows: { cells: (string | number)[] }[];
}

/** On the scale where each term of another paper weighs 1. */
const WEIGHTS = { bankingCue: 3, accountCue: 2, telltale: 3, rowsOfPaper: 3 };
/** The share of the rows whose wording must agree. */
const TYPICAL_ROWS = 0.3;
/** A row's description may run on for so many lines. */
const WRAPPED_LINES = 3;
const TITLE_LINES = 12;
/** In words. Longer cells are sentences, in which small print and offers may mention anything. */
const LONGEST = { title: 10, label: 12 };
/** Rows past these say nothing new. */
const SHEET_ROWS_SAMPLED = 300;
const DATE = /^(?:\d{1,4}[./-]\d{1,2}(?:[./-]|$| )|\d{1,2}[ -]?\p{L}{3}|\p{L}{3,9}\.? \d{1,2}\b)/u;
const AMOUNT = /\d[.,]\d\d\b|^-?\$?[\d,]+(\.\d)?$/;

function pattern(list: string): RegExp {
  return new RegExp(`(?:^|\\b)(?:${list.split(/,\s+/).join('|')})(?![a-z\\d])`, 'gm');
}

const PATTERNS = Object.entries<PaperWords>(PAPERS).map(([paper, { title, titleWeight, terms, telltales, rows }]) => ({
  paper: paper as Paper,
  titleWeight,
  title: pattern(title),
  terms: pattern(terms),
  telltales: telltales && pattern(telltales),
  rows: rows && pattern(rows),
}));
const [BANKING, ACCOUNT, BANK_ROW] = [BANKING_CUES.map(pattern), ACCOUNT_CUES.map(pattern), pattern(BANK_ROWS)];

const [BANK_NAME, CARD_ROW] = [pattern(BANK_NAMES), pattern(CARD_ROWS)];

const known = new WeakMap<object, Evidence>();

/** The table or report that these words are the title of, if they say little else. */
export function paperTitled(text: string): Paper | undefined {
  const words = fold(text);
  const isTitle = ({ paper, title, titleWeight }: (typeof PATTERNS)[number]): boolean =>
    (isFinancialReport(paper) || titleWeight >= DECISIVE) && words.search(title) >= 0;
  const isNote = /^(?:see|notes?|total|the|net)\b|\.$/.test(words) || words.split(' ').length > LONGEST.title;
  return isNote ? undefined : PATTERNS.find(isTitle)?.paper;
}

export function evidenceOfPage(page: PageText): Evidence {
  return remembered(page.words, () => linesOf(page).map((line) => phrasesOf(line).map(({ text }) => text)));
}

export function evidenceOfSheet({ name, rows }: SheetCells): Evidence {
  const textsOf = ({ cells }: SheetCells['rows'][number]): string[] => cells.map(String).filter(Boolean);
  return remembered(rows, () => [[name ?? ''], ...rows.slice(0, SHEET_ROWS_SAMPLED).map(textsOf)]);
}

function remembered(key: object, cellsOf: () => string[][]): Evidence {
  const evidence = known.get(key) ?? evidenceIn(cellsOf());
  known.set(key, evidence);
  return evidence;
}

function evidenceIn(printed: string[][]): Evidence {
  const lines = printed.map((cells) => cells.map(fold));
  // A transaction may name the tax office, a bureau or an invoice, so its words count only as those of a row.
  const areRows = lines.map(isRow);
  const rows = lines.filter((_, at) => areRows[at]).map((cells) => cells.join('\n'));
  const isBetweenRows = (at: number): boolean =>
    areRows.slice(Math.max(0, at - WRAPPED_LINES), at).includes(true) &&
    areRows.slice(at, at + WRAPPED_LINES + 1).includes(true);
  const prose = lines.filter((cells, at) => !areRows[at] && !(cells.length === 1 && isBetweenRows(at)));
  const upTo = (words: number, some: string[][]): string =>
    some
      .flat()
      .filter((cell) => cell.split(' ').length <= words)
      .join('\n');
  const sentences = prose.map((cells) => cells.join(' '));
  const texts = {
    form: {
      top: sentences
        .slice(0, TITLE_LINES)
        .filter(({ length }) => length < 130)
        .join('\n'),
      body: sentences.join('\n'),
    },
    table: { top: upTo(LONGEST.title, headingsOf(lines)), body: upTo(LONGEST.label, prose) },
  };
  const isTypical = (words: RegExp): boolean =>
    rows.filter((row) => row.search(words) >= 0).length > TYPICAL_ROWS * rows.length;
  const count = (cues: RegExp[], text: string): number => cues.filter((cue) => text.search(cue) >= 0).length;
  // A lender's history says "ACH" on every row; a bank's rows come by several channels.
  const hasBankRows = isTypical(BANK_ROW) && new Set(rows.join('\n').match(BANK_ROW)).size > 1;
  const banking = count(BANKING, texts.table.body) + Number(hasBankRows || (rows.length > 3 && isTypical(CARD_ROW)));
  const namesBank = texts.table.body.search(BANK_NAME) >= 0;
  const account = count(ACCOUNT, `${texts.table.body}\n${rows[0]}\n${rows.at(-1)}`);
  const claims = PATTERNS.map((words): Claim => {
    const { top, body } = texts[isForm(words.paper) ? 'form' : 'table'];
    const telltales = words.telltales ? new Set(body.match(words.telltales)) : new Set<string>();
    const terms = new Set([...(body.match(words.terms) ?? []), ...telltales]).size;
    // Banks head their own sections "Check register" or "Deposit detail", but without such a paper's terms.
    const isTitled = (terms > 0 || banking < 2) && top.search(words.title) >= 0;
    // A bank's rows may name invoices too, so their wording only seconds other terms.
    const wording = terms > 0 && words.rows && isTypical(words.rows) ? WEIGHTS.rowsOfPaper : 0;
    return {
      paper: words.paper,
      isTitled,
      terms,
      weight: terms + (WEIGHTS.telltale - 1) * telltales.size + wording + (isTitled ? words.titleWeight : 0),
    };
  });
  return {
    statement: WEIGHTS.bankingCue * banking + WEIGHTS.accountCue * (account + Number(namesBank)),
    namesBank,
    hasBothBalances: count(ACCOUNT.slice(0, 2), texts.table.body) === 2,
    isEnglish: /\b(balance|amount)\b/.test(texts.form.body),
    banking,
    claims: claims.sort((a, b) => b.weight - a.weight),
    rows: rows.length,
  };
}

export function isForm(paper: string): paper is keyof typeof FORMS {
  return paper in FORMS;
}

export function isFinancialReport(paper: string): paper is FinancialReportKind {
  return paper in FINANCIAL_REPORTS;
}

function isRow(cells: string[]): boolean {
  const date = cells.slice(0, 3).findIndex((cell) => DATE.test(cell));
  return date >= 0 && cells.some((cell, at) => (at !== date || cell.length > 12) && AMOUNT.test(cell));
}

/** The lines above the first row that are neither labelled amounts nor the titles of columns. */
function headingsOf(lines: string[][]): string[][] {
  const top = lines.slice(0, TITLE_LINES);
  const end = top.findIndex(isRow);
  return top
    .slice(0, end < 0 ? undefined : end)
    .filter((cells) => cells.length <= 3 && !/\d\.\d\d$/.test(cells.join()));
}
