import { describe, expect, it } from 'vitest';
import { documentKindOf, kindsOfPages } from '../../src/documents/kinds/find-kinds.ts';
import { factsOf, mergePdfs, pagesOf, pdfOfLines } from '../support/drawing.ts';
import { drawStatement, ledger } from '../tampering/statement.ts';
import { APPLICATION, THREE_BUREAU_REPORT } from './papers.ts';
import { COMPANY, drawTaxReturn } from './tax-forms.ts';

const INVOICE = [
  'INVOICE',
  'Invoice Number: 2041',
  'Bill To: Alder Street Cycles',
  'Date Item Quantity Unit Price',
  ...[2, 3, 4, 5, 6].map((day) => `03/0${day}/2026 Tyres 4 25.00 100.00`),
  'Subtotal 500.00',
];

describe('telling papers apart', () => {
  it('reads each part of a bundle as what it is', async () => {
    const parts = [
      pdfOfLines(INVOICE, APPLICATION),
      drawStatement(ledger()),
      drawTaxReturn('1065', 2024, COMPANY),
      pdfOfLines(...THREE_BUREAU_REPORT),
    ];
    const facts = await factsOf(mergePdfs(...(await Promise.all(parts))));
    const kinds = facts.pages.map(({ kind }) => kind);
    expect(kinds.slice(0, 4)).toEqual(['other', 'application', 'bank_statement', 'bank_statement']);
    expect(kinds.slice(-3)).toEqual(['tax_return', 'credit_report', 'credit_report']);
    expect(facts.statements.map(({ rows }) => rows.length)).toEqual([ledger().rows.length]);
    expect([facts.applications.length, facts.tax_returns.length, facts.credit_reports.length]).toEqual([1, 1, 3]);
  });

  const statements = {
    'in German': ['Kontoauszug 3/2026', '02.03. Finanzamt Steuer 1.200,00-', '05.03. Gutschrift 3.410,20'],
    'with no heading at all': ['03/02 INVOICE 2041 MILL SUPPLY 100.00', '03/03 LOAN APPLICATION FEE 50.00'],
    'that pays the tax office and the bureaus': [
      '03/02 INTERNAL REVENUE SERVICE FORM 1040 TAX YEAR 2025 900.00',
      '03/03 DEPARTMENT OF THE TREASURY INCOME TAX RETURN 40.00',
      '03/04 EXPERIAN CREDIT REPORT 24.99',
      '03/05 EQUIFAX CREDIT SCORE 9.99',
      '03/06 TRANSUNION FICO 9.99',
    ],
    'of a card, with the holder’s score': [
      'Your FICO credit score is 712, from your TransUnion credit report',
      'Previous balance $100.00',
      'Past due $0.00',
      'New balance $250.00',
      'Minimum payment due $25.00',
    ],
    'that advertises a loan': [
      'Start your business loan application today',
      'Loan amount up to $50,000 for any applicant; email us.',
      'Beginning balance 100.00',
      'Ending balance 100.00',
    ],
    'that calls itself a tax invoice': [
      'Statement and tax invoice',
      'Opening balance 100.00',
      'Subtotal 5.00',
      'Quantity 1',
      'Closing balance 95.00',
    ],
  };
  it.each(Object.entries(statements))('gives the reader a statement %s, whatever comes before it', async (_, lines) => {
    const statement = await pdfOfLines(lines);
    const before = [
      drawTaxReturn('1120', 2024, COMPANY),
      pdfOfLines(THREE_BUREAU_REPORT[0]),
      pdfOfLines(APPLICATION),
      pdfOfLines(INVOICE),
    ];
    const kinds = kindsOfPages(
      await pagesOf(mergePdfs(...(await Promise.all(before)).flatMap((paper) => [paper, statement]))),
    );
    expect(kinds.map(documentKindOf)).toEqual(
      ['tax_return', 'credit_report', 'application', 'other'].flatMap((kind) => [kind, 'bank_statement']),
    );
  });
});
