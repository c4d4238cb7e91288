import { loadConfig } from '../../src/platform/config.ts';
import { newId } from '../../src/platform/ids.ts';
import { openPlatform } from '../../src/platform/platform.ts';
import { timestamp } from '../../src/platform/time.ts';
import { newEnvironment } from './environment.ts';

/** A real platform on an empty installation, with one organisation. `close` also deletes its data. */
export async function openTestPlatform(overrides = {}) {
  const { env, remove } = await newEnvironment(overrides);
  const platform = await openPlatform(loadConfig(env));
  const organisationId = newId('org');
  await platform.db
    .insertInto('organisations')
    .values({ id: organisationId, name: 'Test', created_at: timestamp() })
    .execute();
  return { platform, organisationId, env, close: () => platform.close().finally(remove) };
}
