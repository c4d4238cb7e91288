import { type RawBuilder, sql } from 'kysely';
import { z } from 'zod';

/** Lists run newest first. A cursor names the last row seen, so a page costs the same however deep it lies. */
export const pageQuerySchema = z.object({
  cursor: z.string().max(200).optional().describe('The next_cursor of the page before'),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});

export const nextCursorSchema = z.string().nullable().describe('Null on the last page');

export function olderThan(cursor: string | undefined, timeColumn: string, idColumn: string): RawBuilder<boolean> {
  if (!cursor) return sql<boolean>`true`;
  const [time = '', id = ''] = cursor.split('~');
  return sql<boolean>`(${sql.ref(timeColumn)}, ${sql.ref(idColumn)}) < (${time}, ${id})`;
}

/** Takes the rows of a query for one more than `limit`. */
export function toPage<Time extends string, Row extends Record<Time | 'id', string>>(
  rows: Row[],
  limit: number,
  timeColumn: Time,
): { rows: Row[]; next_cursor: string | null } {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { rows: rows.slice(0, limit), next_cursor: last ? `${last[timeColumn]}~${last.id}` : null };
}
