import type { Signal, SignalCode } from '../facts/signals.ts';
import type { Gap, StatementFacts } from '../facts/statement-facts.ts';
import { linesOf } from '../sources/lines.ts';
import type { PageText } from '../sources/page-text.ts';

const FINDINGS: Record<Gap['check'], [SignalCode, string]> = {
  closing_balance: ['balance_mismatch', 'The transactions do not lead to the closing balance.'],
  running_balance: ['balance_mismatch', 'A running balance does not follow from the rows before it.'],
  daily_balance: ['balance_mismatch', 'A daily balance does not follow from the transactions.'],
  total: ['total_mismatch', 'A printed total is not the sum of its transactions.'],
  count: ['total_mismatch', 'A printed count is not the number of its transactions.'],
  missing_page: ['missing_page', 'A page of the statement is missing.'],
};

const PAGE_NUMBER = /\bpage:? (\d{1,3}) of (\d{1,3})\b/i;

/** The figures that a statement prints and its own rows contradict. */
export function arithmeticSignals(statement: StatementFacts, misreadable: boolean): Signal[] {
  return statement.gaps.map(({ check, message: evidence, place }) => {
    const [code, finding] = FINDINGS[check];
    const harmless = check === 'missing_page' ? statement.reconciled === true : misreadable;
    const mayBeOurs = check !== 'missing_page' && misreadable;
    const message = mayBeOurs ? `${finding} It may have been misread.` : finding;
    const page = place?.page ?? statement.pages[0] ?? null;
    return { code, severity: harmless ? 'low' : 'medium', message, page, box: place?.box ?? null, evidence };
  });
}

/** Pages that are numbered as parts of different wholes: one was taken from another statement. */
export function pageNumberSignals(pages: PageText[]): Signal[] {
  const numbered = pages.flatMap((page) => {
    const line = page.origin === 'text' && linesOf(page).find(({ text }) => PAGE_NUMBER.test(text));
    const [, number, total] = (line && PAGE_NUMBER.exec(line.text)) || [];
    return line ? [{ page: page.number, box: line.box, number: Number(number), total: Number(total) }] : [];
  });
  return numbered.flatMap(({ page, box, number, total }, index): Signal[] => {
    const before = numbered[index - 1];
    if (!before || before.page !== page - 1 || number !== before.number + 1 || total === before.total) return [];
    const message = 'The pages disagree about how many there are, so one may come from another statement.';
    const evidence = `“Page ${before.number} of ${before.total}” is followed by “Page ${number} of ${total}”.`;
    return [{ code: 'missing_page', severity: 'medium', message, page, box, evidence }];
  });
}
