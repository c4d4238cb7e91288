import { maskedSsn } from '../../ssn.ts';
import { blankFields, type CreditReportFacts, creditFieldsSchema } from '../fields/form-facts.ts';
import type { FormPage } from '../fields/form-page.ts';
import { entriesOf, rowsOf, valuesOf } from '../fields/labelled-values.ts';
import { fill, parseCount, parseFormDate, parseText, parseWrittenMoney, scanDoubts } from '../fields/values.ts';
import { type BureauRows, splitByBureau } from './bureaus.ts';
import { countIn } from './credit-counts.ts';
import { CREDIT_LABELS, sectionsOf } from './credit-labels.ts';
import { parseScore, unlabelledScores } from './credit-score.ts';
import { mendTables, withoutSideTables } from './credit-tables.ts';
import { addUpTradelines, readTradelines } from './tradelines.ts';

/** One report for each bureau on these pages. */
export function readCreditReports(pages: FormPage[]): CreditReportFacts[] {
  const numbers = pages.map((page) => page.number);
  return splitByBureau(withoutSideTables(mendTables(rowsOf(pages, CREDIT_LABELS)))).map((part) =>
    readReport(part, numbers),
  );
}

function readReport({ bureau, rows }: BureauRows, pages: number[]): CreditReportFacts {
  const sections = sectionsOf(rows);
  const entries = entriesOf(rows);
  const aboutSubject = entries.filter(({ row }) => sections[row] === 'top' || sections[row] === 'summary');
  const isBusiness = rows.some(({ text }) => /paydex|intelliscore|business credit/i.test(text));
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
  fill(report, 'score', [...valuesOf(entries, 'score'), ...unlabelledScores(rows)], (text) =>
    parseScore(text, isBusiness),
  );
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
  report.doubts.push(...scanDoubts(report));
  return report;
}
