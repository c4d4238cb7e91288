import type { z } from 'zod';
import type { Db } from './database/tables.ts';
import type { Platform } from './platform.ts';

/** One of an organisation's settings. Its schema supplies the defaults: it must accept `{}`. */
export interface Setting<Schema extends z.ZodType> {
  name: string;
  schema: Schema;
  /** Stored encrypted. */
  secret?: boolean;
}

type Store = Pick<Platform, 'db' | 'secrets'>;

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

/** For a value that depends on the stored one. Such changes take turns, so that none is lost. */
export function changeSetting<Schema extends z.ZodType>(
  platform: Platform,
  organisationId: string,
  setting: Setting<Schema>,
  change: (stored: z.output<Schema>, trx: Db) => z.output<Schema> | Promise<z.output<Schema>>,
): Promise<z.output<Schema>> {
  return platform.transaction(async (trx) => {
    await lockOrganisation(trx, organisationId);
    const store = { db: trx, secrets: platform.secrets };
    const value = await change(await readSetting(store, organisationId, setting), trx);
    await writeSetting(store, organisationId, setting, value);
    return value;
  });
}

/** Makes other transactions that ask for this lock wait until this one ends. */
export async function lockOrganisation(trx: Db, id: string): Promise<void> {
  await trx.updateTable('organisations').set({ id }).where('id', '=', id).execute();
}
