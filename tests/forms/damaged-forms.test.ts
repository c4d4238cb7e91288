import { expect, it } from 'vitest';
import { z } from 'zod';
import { financialReportFactsSchema } from '../../src/documents/facts/financial-facts.ts';
import {
  applicationFactsSchema,
  creditReportFactsSchema,
  taxReturnFactsSchema,
} from '../../src/documents/facts/form-facts.ts';
import { readForms } from '../../src/documents/reports/read-forms.ts';
import { Random } from '../statements/support/random.ts';
import { pagesOf, pdfOfLines } from '../support/drawing.ts';
import { ACCOUNTS } from './accounts.ts';
import { LISTINGS } from './listings.ts';
import { APPLICATION, THREE_BUREAU_REPORT } from './papers.ts';
import { reportPdf } from './report-printer.ts';
import { COMPANY, drawTaxReturn } from './tax-forms.ts';

const stored = z.object({
  tax_returns: z.array(taxReturnFactsSchema),
  credit_reports: z.array(creditReportFactsSchema),
  applications: z.array(applicationFactsSchema),
  financial_reports: z.array(financialReportFactsSchema),
});
const JUNK = [
  '$',
  ':',
  '-',
  '(',
  '....',
  '|',
  '99999999999999999999',
  '$9999.999m',
  '999,999,999,999',
  '13/45/2026',
  '101%',
  'Balance:',
  'Equifax',
  '𝟙',
];

it('reads forms with words lost, garbled or moved into facts that can be stored', async () => {
  const files = [
    pdfOfLines(APPLICATION),
    pdfOfLines(...THREE_BUREAU_REPORT),
    drawTaxReturn('1040 Schedule C', 2023, { ...COMPANY, gross_receipts: '1,000' }),
  ];
  const reports = Object.values({ ...ACCOUNTS, ...LISTINGS }).map(({ text, look }) => reportPdf(text, look));
  const [papers, financial] = await Promise.all([files, reports].map((some) => Promise.all(some.map(pagesOf))));
  const random = new Random(8);
  const damage = (word) => {
    if (random.chance(0.08)) return [];
    const shift = random.chance(0.05) ? random.between(-30, 30) : 0;
    return {
      ...word,
      text: random.chance(0.08) ? random.pick(JUNK) : word.text,
      box: word.box.map((edge) => edge + shift),
    };
  };
  for (let round = 0; round < 200; round++) {
    const kind = random.pick(['tax_return', 'credit_report', 'application', 'financial_report']);
    const pages = random
      .pick(kind === 'financial_report' ? financial : papers)
      .map((page) => ({ ...page, words: page.words.flatMap(damage) }));
    const forms = readForms(pages, Array(pages.length).fill(kind), null);
    expect(stored.parse(JSON.parse(JSON.stringify(forms)))).toEqual(forms);
  }
});
