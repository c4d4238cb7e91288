import type { Parsed, Source, Transaction } from '../../api/types.ts';

export type Signal = Parsed['tampering'][number]['signals'][number];

/** Whether a place in the row's own document lies on the row. */
export function isAt({ source }: Transaction, { page, box, row }: Omit<Source, 'document_id'>): boolean {
  if (row !== undefined) return source.row === row;
  if (!box || !source.box || source.page !== page) return false;
  const middle = (box[1] + box[3]) / 2;
  return source.box[1] <= middle && middle <= source.box[3] && source.box[0] < box[2] && box[0] < source.box[2];
}

/** The signs of tampering that point at a row, without those that are common in honest files. */
export function signalsOn(row: Transaction, tampering: Parsed['tampering']): Signal[] {
  const signals = tampering.find(({ document_id }) => document_id === row.source.document_id)?.signals ?? [];
  return signals.filter(({ severity, page, box }) => severity !== 'low' && page && box && isAt(row, { page, box }));
}
