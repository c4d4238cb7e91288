import { blankFields, type CreditReportFacts, creditFieldsSchema } from '../../facts/form-facts.ts';
import { maskedSsn } from '../../values/ssn.ts';
import type { FormPage, Printed } from '../fields/form-page.ts';
import { entriesOf, rowsOf, valuesOf } from '../fields/labelled-values.ts';
import {
  fill,
  missingDoubt,
  parseCount,
  parseFormDate,
  parseText,
  parseWrittenMoney,
  scanDoubts,
  unclearDoubt,
} from '../fields/values.ts';
import { type BureauRows, splitByBureau } from './bureaus.ts';
import { countIn } from './credit-counts.ts';
import { CREDIT_LABELS, type CreditRow, sectionsOf } from './credit-labels.ts';
import { type Score, scoresIn } from './credit-score.ts';
import { mendTables, withoutSideTables } from './credit-tables.ts';
import { addUpTradelines, readTradelines } from './tradelines.ts';

const HEADING_ROWS = 15;
const FOR_WHOM = /(?:[Rr]eport|[Pp]repared) for ((?:\p{Lu}[\p{L}'’.-]* ?){2,4})$/u;
const MADE_ON = /\b(?:generated|pulled|as of) (.+)/i;
const ABOUT_A_BUSINESS =
  /paydex|intelliscore|\b(?:business|commercial|company)\b.{0,12} (?:credit (?:report|profile|summary|score)|information report)|d-?u-?n-?s\b/i;

/** One report for each bureau on these pages. A business's score and its owner's are two reports. */
export function readCreditReports(pages: FormPage[]): CreditReportFacts[] {
  const numbers = pages.map((page) => page.number);
  return splitByBureau(withoutSideTables(mendTables(rowsOf(pages, CREDIT_LABELS)))).flatMap((part) =>
    readReport(part, numbers),
  );
}

function readReport({ bureau, rows }: BureauRows, pages: number[]): CreditReportFacts[] {
  const sections = sectionsOf(rows);
  const entries = entriesOf(rows);
  const aboutSubject = entries.filter(({ row }) => sections[row] === 'top' || sections[row] === 'summary');
  const tradelines = readTradelines(rows, sections);
  const subject = rows.slice(0, HEADING_ROWS).some(({ text }) => ABOUT_A_BUSINESS.test(text)) ? 'business' : 'person';
  const reports = scoresIn(rows, entries, subject).map((score) => scoredReport(bureau, score, pages));
  const report = Object.assign(reports[0] as CreditReportFacts, { tradelines });

  for (const each of reports) {
    const names = each.subject === 'business' ? valuesOf(entries, 'business_name') : valuesOf(entries, 'owner_name');
    fill(
      each,
      'subject_name',
      each === report ? [...names, ...valuesOf(aboutSubject, 'subject_name'), ...inHeading(rows, FOR_WHOM)] : names,
      parseText,
    );
  }
  fill(report, 'address', valuesOf(aboutSubject, 'address'), parseText);
  fill(report, 'ssn', valuesOf(entries, 'ssn'), maskedSsn);
  fill(report, 'report_date', [...valuesOf(aboutSubject, 'report_date'), ...inHeading(rows, MADE_ON)], parseFormDate);
  fill(report, 'tradeline_count', valuesOf(entries, 'tradeline_count'), parseCount);
  for (const key of ['total_balance', 'total_monthly_payment'] as const) {
    fill(report, key, valuesOf(entries, key), parseWrittenMoney);
  }
  addUpTradelines(report);
  fill(
    report,
    'inquiry_count',
    [...valuesOf(entries, 'inquiry_count'), countIn('inquiries', rows, sections)],
    parseCount,
  );
  fill(
    report,
    'public_record_count',
    [...valuesOf(entries, 'public_record_count'), countIn('public_records', rows, sections)],
    parseCount,
  );
  for (const each of reports) each.doubts.push(...scanDoubts(each));
  return reports;
}

/** What follows some words in a sentence near the top. */
function inHeading(rows: CreditRow[], words: RegExp): Printed[] {
  return rows.slice(0, HEADING_ROWS).flatMap(({ pieces }) =>
    pieces.flatMap((piece) => {
      const text = words.exec(piece.text)?.[1];
      return text ? { ...piece, text } : [];
    }),
  );
}

function scoredReport(
  bureau: string | null,
  { subject, printed, hasRival }: Score,
  pages: number[],
): CreditReportFacts {
  return {
    bureau,
    subject,
    fields: { ...blankFields(creditFieldsSchema), score: printed?.value ?? null },
    tradelines: [],
    pages,
    sources: printed ? { score: printed.source } : {},
    doubts: hasRival ? [unclearDoubt('score')] : printed ? [] : [missingDoubt('score')],
  };
}
