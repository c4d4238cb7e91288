import type { ApiReply } from '../api/client.ts';
import { formatMoney, formatNumber, type MoneyStyle, UNKNOWN } from '../ui/format.ts';

export type Portfolio = ApiReply<'GET', '/api/portfolio'>;
export type Totals = Portfolio['total'];
export type Group = Totals & { label: string };

export function formatAmounts({ funded_amounts }: Totals, style: MoneyStyle = 'whole'): string {
  const amounts = Object.entries(funded_amounts).map(([currency, amount]) => formatMoney(amount, currency, style));
  return amounts.join(' + ') || UNKNOWN;
}

export function formatHours(hours: number | null): string {
  if (hours === null) return UNKNOWN;
  if (hours < 1) return `${formatNumber(hours * 60, 0)} min`;
  return hours < 48 ? `${formatNumber(hours, 1)} h` : `${formatNumber(hours / 24, 1)} days`;
}
