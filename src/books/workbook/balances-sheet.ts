import type { WriteSheet } from 'hucre';
import type { BookData, DailyBalance } from '../../underwriting/book-data.ts';
import { liveMoney, mark, money, serial } from './cells.ts';
import { addresses, type Column, listSheet } from './list-sheet.ts';

export function balancesSheet({ parsed, analytics }: BookData): WriteSheet {
  const accounts = parsed.accounts.filter((account) => analytics.basis.account_ids.includes(account.id));
  const ids = accounts.map((account) => account.id);
  const columns: Record<string, Column<DailyBalance, string>> = {
    date: { heading: 'Date', width: 14, format: 'date', content: (day) => serial(day.date) },
    total: {
      heading: 'All known accounts',
      width: 20,
      format: 'money',
      content: (day, beside) => liveMoney(`SUM(${beside(ids[0] ?? '')}:${beside(ids.at(-1) ?? '')})`, day.balance),
    },
    note: { heading: 'Note', width: 15, format: 'text', content: (day) => mark(day.unreconciled) },
  };
  for (const { id, label } of accounts) {
    columns[id] = { heading: label, width: 20, format: 'money', content: (day) => money(day.accounts[id] ?? null) };
  }
  const at = addresses('Daily balances', ['date', ...ids, 'total', 'note'], analytics.daily_balances.length);
  const sheet = listSheet(at, analytics.daily_balances, columns, 'The statements print no balances.');
  return { ...sheet, pageSetup: { ...sheet.pageSetup, orientation: 'portrait' } };
}
