import { type RawBuilder, sql } from 'kysely';

/** Whether a text holds this part. Give both in lower case: only SQLite's `like` ignores case. */
export function contains(text: RawBuilder<unknown>, part: string): RawBuilder<boolean> {
  return sql`${text} like ${`%${part.replace(/[!%_]/g, '!$&')}%`} escape '!'`;
}
