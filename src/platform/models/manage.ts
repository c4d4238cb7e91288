import { z } from 'zod';
import { AppError, notFound } from '../errors.ts';
import type { Platform } from '../platform.ts';
import { changeSetting, readSetting } from '../settings.ts';
import { type Connection, connectionSchema, environmentConnection, idOf, storedConnections } from './connections.ts';
import { connectionsOf } from './models.ts';

const MAX_MODELS = 20;

export const modelViewSchema = connectionSchema.omit({ api_key: true }).extend({
  id: z.string(),
  has_key: z.boolean(),
  source: z.enum(['settings', 'environment']),
});

/** The default first. Keys are never shown again. */
export async function listModels(
  platform: Platform,
  organisationId: string,
): Promise<z.infer<typeof modelViewSchema>[]> {
  const own = await ownConnections(platform, organisationId);
  return (await connectionsOf(platform, organisationId)).map(({ api_key, ...connection }, index) => ({
    ...connection,
    id: idOf(connection),
    has_key: Boolean(api_key),
    source: index < own.length ? 'settings' : 'environment',
  }));
}

/** A connection sent without a key takes the one stored for its provider and address, and for no other address. */
async function withStoredKey(platform: Platform, organisationId: string, sent: Connection): Promise<Connection> {
  if (sent.provider === 'compatible' && !sent.url) {
    throw new AppError('invalid_input', 'A compatible server needs its address, as in http://localhost:11434/v1.');
  }
  if (sent.api_key) return sent;
  const sameServer = (await ownConnections(platform, organisationId)).filter(
    ({ provider, url }) => provider === sent.provider && url === sent.url,
  );
  const stored = sameServer.find(({ model }) => model === sent.model) ?? sameServer[0];
  return { ...sent, api_key: stored?.api_key ?? null };
}

/** The environment's model is tested as it stands, since its key is not the organisation's to reuse. */
export async function connectionToTest(
  platform: Platform,
  organisationId: string,
  sent: Connection,
): Promise<Connection> {
  const connection = await withStoredKey(platform, organisationId, sent);
  const shared = environmentConnection(platform.config.env);
  return shared && !connection.api_key && idOf(shared) === idOf(sent) && shared.url === sent.url ? shared : connection;
}

export async function saveModel(
  platform: Platform,
  organisationId: string,
  sent: Connection,
  makeDefault: boolean,
): Promise<void> {
  const connection = await withStoredKey(platform, organisationId, sent);
  if (!connection.api_key && !connection.url) throw new AppError('invalid_input', 'This provider needs an API key.');
  await changeSetting(platform, organisationId, storedConnections, ({ connections: own }) => {
    const others = own.filter((each) => idOf(each) !== idOf(connection));
    if (others.length >= MAX_MODELS) throw new AppError('too_large', `At most ${MAX_MODELS} models. Remove one first.`);
    const earlier = own.findIndex((each) => idOf(each) === idOf(connection));
    const place = makeDefault ? 0 : earlier === -1 ? others.length : earlier;
    return { connections: others.toSpliced(place, 0, connection) };
  });
}

export async function removeModel(platform: Platform, organisationId: string, id: string): Promise<void> {
  await changeSetting(platform, organisationId, storedConnections, ({ connections: own }) => {
    const connections = own.filter((each) => idOf(each) !== id);
    if (connections.length === own.length) throw notFound('model in the settings');
    return { connections };
  });
}

async function ownConnections(platform: Platform, organisationId: string): Promise<Connection[]> {
  return (await readSetting(platform, organisationId, storedConnections)).connections;
}
