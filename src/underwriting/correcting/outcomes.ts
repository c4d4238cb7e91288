import { sayCount } from '../../ledger/phrasing.ts';
import type { CorrectionOutcome } from '../corrections.ts';

/** Why a correction did not apply in full, by its id. Those that did are absent. */
export type Shortfall = Pick<CorrectionOutcome, 'status' | 'message'>;
export type Shortfalls = Map<string, Shortfall>;

export function lost(what: string): Shortfall {
  return { status: 'lost', message: `Its ${what} is no longer in the Book.` };
}

export function rowShortfall(asked: number, applied: number): Shortfall | null {
  if (applied === asked) return null;
  const message = `${sayCount(asked - applied, 'row')} of ${asked} can no longer be found, or no longer fit${asked - applied === 1 ? 's' : ''} it.`;
  return { status: applied === 0 ? 'lost' : 'partly_applied', message };
}
