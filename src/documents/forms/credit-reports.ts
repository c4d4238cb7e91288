import { type BureauRows, bureausIn, splitByBureau } from './bureaus.ts';
import { CREDIT_LABELS, type CreditRow, type CreditSection, headingOf, sectionsOf } from './credit-labels.ts';
import { blankFields, type CreditReportFacts, creditFieldsSchema } from './form-facts.ts';
import type { FormPage, Printed } from './form-page.ts';
import { entriesOf, rowsOf, valuesOf } from './labelled-values.ts';
import { maskedSsn } from './ssn.ts';
import { addUpTradelines, readTradelines } from './tradelines.ts';
import { fill, parseCount, parseFormDate, parseText, parseWrittenMoney } from './values.ts';

const DATE =
  /\b\d{1,4}[/-]\d{1,2}[/-]\d{2,4}\b|\b\d\d?\/\d{4}\b|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? (?:\d\d?,? )?\d{4}\b/i;
const SAYS_NONE = /^\W*(?:none|no|0|there are no|you have no)\b|\bnone\b/i;
const KIND_OF_RECORD = /bankruptcy|\blien\b|judge?ment|foreclosure|chapter (?:7|11|13)/i;

/** One report for each bureau on these pages. */
export function readCreditReports(pages: FormPage[]): CreditReportFacts[] {
  const numbers = pages.map((page) => page.number);
  return splitByBureau(rowsOf(pages, CREDIT_LABELS)).map((part) => readReport(part, numbers));
}

function readReport({ bureau, rows }: BureauRows, pages: number[]): CreditReportFacts {
  const sections = sectionsOf(rows);
  const entries = entriesOf(rows);
  const aboutSubject = entries.filter(({ row }) => sections[row] === 'top' || sections[row] === 'summary');
  const tradelines = readTradelines(rows, sections);
  const report: CreditReportFacts = {
    bureau,
    fields: blankFields(creditFieldsSchema),
    tradelines,
    pages,
    sources: {},
    doubts: [],
  };

  fill(report, 'subject_name', valuesOf(aboutSubject, 'subject_name'), parseText);
  fill(report, 'address', valuesOf(aboutSubject, 'address'), parseText);
  fill(report, 'ssn', valuesOf(entries, 'ssn'), maskedSsn);
  fill(report, 'report_date', valuesOf(aboutSubject, 'report_date'), parseFormDate);
  fill(report, 'score', [...valuesOf(entries, 'score'), ...unlabelledScores(rows)], (text) => parseScore(text, rows));
  fill(report, 'tradeline_count', valuesOf(entries, 'tradeline_count'), parseCount);
  for (const key of ['total_balance', 'total_monthly_payment'] as const) {
    fill(report, key, valuesOf(entries, key), parseWrittenMoney);
  }
  addUpTradelines(report);
  for (const [key, section] of [
    ['inquiry_count', 'inquiries'],
    ['public_record_count', 'public_records'],
  ] as const) {
    fill(report, key, [...valuesOf(entries, key), ...countIn(section, rows, sections)], parseCount);
  }
  if (Object.values(report.sources).some(({ read_by }) => read_by === 'ocr')) {
    report.doubts.push('Read from a scan. Check each figure that you rely on against the page.');
  }
  return report;
}

/** Consumer scores run from 250 to 900, and business scores to 100. A range is the scale, not the score. */
function parseScore(text: string, rows: CreditRow[]): number | null {
  const withoutScale = text.replace(/\b\d{1,3} ?(?:-|–|to) ?\d{3}\b|(?:\/|out of) ?\d{3}/g, '');
  const score = Number(
    /(?<![\d$,./-])\d{1,3}(?![\d%/-]|[.,]\d)/.exec(
      withoutScale.replace(/\b(score|fico|beacon)\W* \d(\.\d)?\b/gi, ''),
    )?.[0],
  );
  if (score >= 250 && score <= 900) return score;
  return score <= 100 && /^\d+\b/.test(text) && rows.some((row) => /paydex|intelliscore/i.test(row.text))
    ? score
    : null;
}

/** A score in a sentence, beside its bureau's name, or alone in a dial near the word. */
function unlabelledScores(rows: CreditRow[]): Printed[] {
  return rows.flatMap((row, index) => {
    const isNear = rows.slice(Math.max(0, index - 3), index + 3).some(({ text }) => /score|\bfico\b/i.test(text));
    const isScale = /\b300\b.*\b(?:850|900)\b/.test(row.text) && !/\b(?!300|850|900)[3-8]\d\d\b/.test(row.text);
    const names = /score|\bfico\b|beacon/i.test(row.text) || bureausIn(row.text).length > 0;
    if (!isNear || isScale) return [];
    return row.pieces.filter(
      ({ text }) =>
        /^\d{3}(?: \(?\p{L}+(?: good)?\)?)?$/iu.test(text) ||
        (names && text.length < 70 && /\b\d{3}\b/.test(text) && /score|fico|beacon|equifax|experian|union/i.test(text)),
    );
  });
}

/** The entries under a heading, counted by their dates; or the heading's own count; or its word that there are none. */
function countIn(section: CreditSection, rows: CreditRow[], sections: CreditSection[]): Printed[] {
  const [heading, ...rest] = rows.filter((_, index) => sections[index] === section);
  const title = heading?.pieces[0];
  if (!heading || !title) return [];
  const body = rest.filter(
    (row) => !headingOf(row) && !/\bpage \d|generated|printed|©|\breport\b.*\d{4}|\bsoft\b/i.test(row.text),
  );
  const dated = body.filter(
    ({ text }) => DATE.test(text) && !/until|remov|resolved|discharged:|updated|reported/i.test(text),
  );
  const kinds = body.filter(
    ({ text }) =>
      KIND_OF_RECORD.test(text) && !SAYS_NONE.test(text) && !/: ?(?:0|no)\b/i.test(text) && text.length < 110,
  );
  const listed =
    section === 'public_records' && kinds.length > 0
      ? Math.min(kinds.length, dated.length || kinds.length)
      : dated.length;
  const saysNone = body.slice(0, 3).some(({ text }) => SAYS_NONE.test(text));
  const isEmptyTable =
    body.length === 1 && (body[0]?.pieces[0]?.label ?? null) !== null && !DATE.test(body[0]?.text ?? '');
  const count =
    /\((\d{1,3})\)/.exec(heading.text)?.[1] ??
    (saysNone && (section === 'public_records' ? kinds : dated).length === 0 ? 0 : listed || (isEmptyTable ? 0 : null));
  return count === null ? [] : [{ ...title, text: String(count), source: { ...title.source, read_by: 'computed' } }];
}
