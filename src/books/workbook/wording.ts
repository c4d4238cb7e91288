import type { Place } from '../../documents/facts/source.ts';
import { type CalendarDate, dateParts } from '../../ledger/dates.ts';
import type { BookData, Position, RuleResult } from '../../underwriting/book-data.ts';

// Words that the workbook and the one-page summary share.

export const UNKNOWN = 'Unknown';
export const UNRECONCILED = 'Unreconciled';

const MONTH_NAMES = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

/** `line_of_credit` becomes "Line of credit". */
export function inWords(code: string): string {
  const words = code.replaceAll('_', ' ').replace(/\b(mca|sba|nsf)\b/, (acronym) => acronym.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function monthName(month: string): string {
  return `${MONTH_NAMES[Number(month.slice(5, 7)) - 1]} ${month.slice(0, 4)}`;
}

export function dayName(date: CalendarDate): string {
  const { year, month, day } = dateParts(date);
  return `${MONTH_NAMES[month - 1]} ${day}, ${year}`;
}

export function businessLine({ parsed: { business, owners } }: BookData): string {
  const names = owners.map((owner) => owner.name).join(', ');
  const parts = [
    business.name,
    business.dba && `DBA ${business.dba}`,
    business.industry,
    business.address,
    names && `Owned by ${names}`,
  ];
  return parts.filter(Boolean).join(' · ');
}

export function coverageLine({ parsed, analytics: { basis } }: BookData): string {
  if (!basis.period_start || !basis.period_end) return 'No statement of a deposit account has been read.';
  const accounts = parsed.accounts.filter((account) => basis.account_ids.includes(account.id));
  const period = `${dayName(basis.period_start)} to ${dayName(basis.period_end)}`;
  return `${period} · ${basis.currency} · ${accounts.map((account) => account.label).join(', ')}`;
}

export function unreconciledWarning({ analytics }: BookData): string | null {
  const count = analytics.basis.unreconciled_statement_ids.length;
  if (count === 0) return null;
  const subject = count === 1 ? 'One statement does' : `${count} statements do`;
  return `${subject} not add up. Figures marked as unreconciled may be wrong.`;
}

export function ruleName(rule: RuleResult): string {
  if (rule.values) return `${rule.label}, ${rule.requirement}`;
  return `${rule.label}, ${rule.comparison === 'at_least' ? 'at least' : 'at most'}`;
}

export function positionStatus(position: Position): string {
  return position.excluded ? 'Excluded' : inWords(position.status);
}

export interface Concern {
  severity: 'low' | 'medium' | 'high';
  title: string;
  message: string;
}

/** Red flags and signs of alteration, most severe first. */
export function concerns({ parsed, analytics }: BookData): Concern[] {
  const alterations = parsed.tampering.flatMap(({ document_id, risk, signals }): Concern[] => {
    if (risk !== 'medium' && risk !== 'high') return [];
    const name = parsed.documents.find((document) => document.id === document_id)?.name;
    return [{ severity: risk, title: 'Signs of alteration', message: `${name}: ${signals[0]?.message ?? ''}` }];
  });
  const order = ['high', 'medium', 'low'];
  return [...alterations, ...analytics.red_flags].sort((a, b) => order.indexOf(a.severity) - order.indexOf(b.severity));
}

/** Finding nothing in no rows is not a clean bill. */
export function noConcerns({ analytics }: BookData): string {
  return analytics.total_deposits === null ? 'Not assessed, since no statement counts.' : 'None found.';
}

/** What the figures leave out or cannot vouch for. */
export function caveats({ parsed, analytics: { basis } }: BookData): string[] {
  const unchecked = basis.unchecked_statement_ids.length;
  const inReview = parsed.documents.filter((document) => document.status === 'needs_review' && !document.excluded);
  return [
    ...basis.left_out.map((item) => item.message),
    ...(unchecked > 0 ? [`Statements that print no balances to check their rows against: ${unchecked}.`] : []),
    ...inReview.map((document) => `${document.name} needs review. ${document.message ?? ''}`),
  ];
}

export function sayPlace(documentName: string | undefined, { page, sheet, row }: Place): string {
  return [documentName, page && `page ${page}`, sheet, row && `row ${row}`].filter(Boolean).join(', ');
}

/** Where to look for both sides of a cross-check. */
export function sourcesOf(
  { values }: BookData['analytics']['cross_checks'][number],
  { documents }: BookData['parsed'],
): string {
  const places = values.flatMap(({ source, rows }) => {
    if (!source) return rows ? `the bank’s ${rows.position ? 'positions' : 'transactions'}` : [];
    return sayPlace(documents.find(({ id }) => id === source.document_id)?.name, { ...source, row: undefined });
  });
  return [...new Set(places)].join(' · ');
}
