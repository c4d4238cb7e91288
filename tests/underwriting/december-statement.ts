import { pdfOfLines } from '../support/drawing.ts';

const line = (date, words, amount) => [
  [40, date],
  [110, words],
  [460, amount],
];
const figure = (label, amount) => [
  [40, label],
  [460, amount],
];
export const MISSED = line('12/08', 'DEPOSIT HARBOR PAY', '500.00');

/** Sections with totals and a table of daily balances, but no running balances. */
export function decemberStatement({ without = null, closing = '1,750.00' } = {}) {
  const lines = [
    'First Harbor Bank',
    'Business Checking   Account number: 000012345678',
    'Statement period: December 1, 2025 through December 31, 2025',
    figure('Beginning balance', '1,000.00'),
    figure('Deposits and additions', '950.00'),
    figure('Electronic withdrawals', '200.00'),
    figure('Ending balance', closing),
    '',
    'Deposits and additions',
    line('Date', 'Description', 'Amount'),
    line('12/03', 'DEPOSIT MILL STREET', '300.00'),
    MISSED,
    line('12/19', 'DEPOSIT ALDER CYCLES', '150.00'),
    figure('Total deposits and additions', '950.00'),
    '',
    'Electronic withdrawals',
    line('Date', 'Description', 'Amount'),
    line('12/05', 'CITY WATER BILL', '120.00'),
    line('12/22', 'MILL SUPPLY', '80.00'),
    figure('Total electronic withdrawals', '200.00'),
    '',
    'Daily ending balance',
    figure('Date', 'Amount'),
    figure('12/03', '1,300.00'),
    figure('12/05', '1,180.00'),
    figure('12/08', '1,680.00'),
    figure('12/19', '1,830.00'),
    figure('12/22', '1,750.00'),
  ];
  return pdfOfLines(lines.filter((each) => each !== without));
}
