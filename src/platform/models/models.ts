import { isDeepStrictEqual } from 'node:util';
import type { LanguageModelV3 } from '@ai-sdk/provider';
import { AppError } from '../errors.ts';
import { sha256 } from '../ids.ts';
import type { Platform } from '../platform.ts';
import { readSetting } from '../settings.ts';
import { DAY, MINUTE } from '../time.ts';
import { type Connection, environmentConnection, idOf, storedConnections } from './connections.ts';
import { connect, USUAL_WINDOWS } from './providers.ts';
import { metering, type Payer } from './spending.ts';
import { statedWindow } from './stated-window.ts';

export interface Model {
  /** `provider/model`. */
  id: string;
  /** For the AI SDK. Every call is checked against the organisation's caps, and its usage recorded. */
  language: LanguageModelV3;
  vision: boolean;
  /** In tokens. */
  window: number;
  connection: Connection;
}

/** A server of one's own is soon restarted with another window. */
const WINDOW_KEPT_MS = MINUTE;

/** Too small for the agent. The first release stored it for good when a server stated it. */
const OLLAMA_DEFAULT_WINDOW = 4096;

type Limits = Partial<Pick<Model, 'vision' | 'window'>>;

/** The organisation's own models, the default first, and then the environment's. */
export async function connectionsOf(platform: Platform, organisationId: string): Promise<Connection[]> {
  const { connections } = await readSetting(platform, organisationId, storedConnections);
  const shared = environmentConnection(platform.config.env);
  return shared && !connections.some((own) => idOf(own) === idOf(shared)) ? [...connections, shared] : connections;
}

/** The model with this id if the organisation still has it, or else its default. Null when it has none. */
export async function findModel(platform: Platform, payer: Payer, id: string | null = null): Promise<Model | null> {
  const connections = await connectionsOf(platform, payer.organisationId);
  const connection = connections.find((each) => idOf(each) === id) ?? connections[0];
  if (!connection) return null;
  return {
    id: idOf(connection),
    language: await connect(connection, [metering(platform, payer, connection)]),
    vision: connection.vision,
    window: await windowOf(platform, connection),
    connection,
    ...(await learntLimits(platform, connection)),
  };
}

export function noModel(): AppError {
  return new AppError(
    'unavailable',
    'No model is connected. An admin can connect one in Settings → Models, or set UNDERWRIGHT_MODEL and its key.',
  );
}

/** Applies what a refusal showed of a model's real limits, and keeps it for a while or until its settings change. */
export async function learnLimits(platform: Platform, model: Model, limits: Limits): Promise<void> {
  Object.assign(model, limits);
  const learnt = { ...(await learntLimits(platform, model.connection)), ...limits };
  const keptMs = limits.window && model.connection.provider === 'compatible' ? 10 * WINDOW_KEPT_MS : DAY;
  await platform.cache.set(limitsKey(model.connection), JSON.stringify(learnt), keptMs).catch(() => undefined);
}

/** A compatible server that was connected in the settings is asked, unless a usable window was entered for it. */
async function windowOf({ cache, config }: Platform, connection: Connection): Promise<number> {
  const { provider, context_window: entered } = connection;
  const assumed = entered ?? USUAL_WINDOWS[provider];
  const isShared = isDeepStrictEqual(connection, environmentConnection(config.env));
  if (provider !== 'compatible' || isShared || (entered !== null && entered > OLLAMA_DEFAULT_WINDOW)) return assumed;
  const key = `${limitsKey(connection)}:window`;
  const known = Number(await cache.get(key).catch(() => null));
  if (known) return known;
  const window = (await statedWindow(connection)) ?? assumed;
  await cache.set(key, String(window), WINDOW_KEPT_MS).catch(() => undefined);
  return window;
}

async function learntLimits({ cache }: Platform, connection: Connection): Promise<Limits> {
  return JSON.parse((await cache.get(limitsKey(connection)).catch(() => null)) ?? '{}');
}

function limitsKey(connection: Connection): string {
  return `model-limits:${sha256(JSON.stringify(connection))}`;
}
