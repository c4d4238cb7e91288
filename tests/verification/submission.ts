import { pdfOfLines } from '../support/drawing.ts';

/** Papers to go with the sample restaurant's statements, November 2025 to January 2026. It has two advances. */

export const PROFIT_AND_LOSS = `
^Profit and Loss
^November 2025 - January 2026
|Nov 2025|Dec 2025|Jan 2026|Total
Income
 Sales|100,000.00|110,000.00|90,000.00|300,000.00
Total Income|100,000.00|110,000.00|90,000.00|300,000.00
Cost of Goods Sold
 Food|30,000.00|33,000.00|27,000.00|90,000.00
Total Cost of Goods Sold|30,000.00|33,000.00|27,000.00|90,000.00
Gross Profit|70,000.00|77,000.00|63,000.00|210,000.00
Expenses
 Wages|55,000.00|55,000.00|55,000.00|165,000.00
 Interest|5,000.00|5,000.00|5,000.00|15,000.00
Total Expenses|60,000.00|60,000.00|60,000.00|180,000.00
Net Income|10,000.00|17,000.00|3,000.00|30,000.00`;

export const DEBT_SCHEDULE = `
^Business Debt Schedule
^As of January 31, 2026
Creditor|Balance|Payment|Frequency
Forward Financing LLC|$21,000.00|$389.00|Daily
Total|$21,000.00||`;

export function application(answer, ...more) {
  return pdfOfLines([
    'Business Funding Application',
    'Legal Business Name: Sample Kitchen LLC',
    'Tax ID: 93-1234567',
    'Amount Requested: $60,000',
    'Monthly Revenue: $100,000',
    `Any open advances? ${answer}`,
    ...more,
  ]);
}
