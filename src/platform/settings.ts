import type { z } from 'zod';
import type { Db } from './database/tables.ts';
import type { Secrets } from './secrets.ts';

/** One of an organisation's settings. Its schema supplies the defaults: it must accept `{}`. */
export interface Setting<Schema extends z.ZodType> {
  name: string;
  schema: Schema;
  /** Stored encrypted. */
  secret?: boolean;
}

interface Store {
  db: Db;
  secrets: Secrets;
}

export async function readSetting<Schema extends z.ZodType>(
  { db, secrets }: Store,
  organisationId: string,
  setting: Setting<Schema>,
): Promise<z.output<Schema>> {
  const row = await db
    .selectFrom('settings')
    .select('value')
    .where('organisation_id', '=', organisationId)
    .where('name', '=', setting.name)
    .executeTakeFirst();
  if (!row) return setting.schema.parse({});
  return setting.schema.parse(JSON.parse(setting.secret ? secrets.decrypt(row.value) : row.value));
}

export async function writeSetting<Schema extends z.ZodType>(
  { db, secrets }: Store,
  organisationId: string,
  setting: Setting<Schema>,
  value: z.output<Schema>,
): Promise<void> {
  const json = JSON.stringify(value);
  const stored = setting.secret ? secrets.encrypt(json) : json;
  await db
    .insertInto('settings')
    .values({ organisation_id: organisationId, name: setting.name, value: stored })
    .onConflict((conflict) => conflict.columns(['organisation_id', 'name']).doUpdateSet({ value: stored }))
    .execute();
}
