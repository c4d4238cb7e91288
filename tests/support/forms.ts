import { pdfOfLines } from './drawing.ts';

/** The least that is taken for a tax return. */
export async function taxReturn() {
  const lines = [
    'Form 1120-S U.S. Income Tax Return for an S Corporation 2025',
    'Department of the Treasury',
    'Internal Revenue Service',
    'OMB No. 1545-0123',
    '1a Gross receipts or sales 500,000',
  ];
  return { name: 'return.pdf', bytes: await pdfOfLines(lines) };
}

/** An application whose amount no rule can read. */
export async function application() {
  const lines = [
    'Business Loan Application',
    'Legal Name: Birch Road Motors Inc',
    'The applicant asks for $85,000.00.',
    'Signature:',
  ];
  return { name: 'application.pdf', bytes: await pdfOfLines(lines) };
}
