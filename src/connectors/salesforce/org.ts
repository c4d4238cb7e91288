import type { Connection as Client } from '@jsforce/jsforce-node';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { parseEnv } from '../../platform/config.ts';
import { AppError } from '../../platform/errors.ts';
import { sha256 } from '../../platform/ids.ts';
import type { Platform } from '../../platform/platform.ts';
import { HOUR, MINUTE } from '../../platform/time.ts';
import { explainFailure, failureForStatus, salesforceCode } from './failures.ts';
import type { Field } from './fields.ts';
import { type Connection, type Mapping, orgOrigin, readSalesforceSettings } from './settings.ts';

const API_VERSION = '64.0';
export const TIMEOUT_MS = 2 * MINUTE;

const envSchema = z.object({ UNDERWRIGHT_SALESFORCE_URL: z.url({ protocol: /^https?$/ }).optional() });
const sessionSchema = z.object({ access_token: z.string(), instance_url: z.string() });
const refusalSchema = z.object({ error: z.string(), error_description: z.string().default('') });
type Session = z.infer<typeof sessionSchema>;

/** Salesforce does not say when a token ends, so it is used until it is refused. */
const sessions = new LRUCache<string, Session>({ max: 200, ttl: HOUR });

/** A Salesforce org, as the External Client App's user. Any failure is an `AppError` in plain words. */
export class Org {
  readonly connection: Connection;
  readonly #alsoAllowed: string | undefined;

  constructor({ config }: Platform, connection: Connection) {
    this.#alsoAllowed = parseEnv(envSchema, config.env).UNDERWRIGHT_SALESFORCE_URL;
    this.connection = { ...connection, url: orgOrigin(connection.url, this.#alsoAllowed) };
  }

  async call<Result>(request: (client: Client) => PromiseLike<Result>): Promise<Result> {
    const key = sha256(JSON.stringify(this.connection));
    const inNewSession = async (): Promise<Result> => {
      const session = await this.signIn();
      sessions.set(key, session);
      return request(await clientOf(session));
    };
    try {
      const session = sessions.get(key);
      if (!session) return await inNewSession();
      return await Promise.resolve(request(await clientOf(session))).catch((error: unknown) => {
        if (salesforceCode(error) === 'INVALID_SESSION_ID') return inNewSession();
        throw error;
      });
    } catch (error) {
      throw explainFailure(error);
    }
  }

  async describe(object: string): Promise<Field[]> {
    return (await this.call((client) => client.describe(object))).fields;
  }

  /** The client credentials flow. It gives no refresh token. */
  async signIn(): Promise<Session> {
    const { url, client_id, client_secret } = this.connection;
    const response = await fetch(`${url}/services/oauth2/token`, {
      method: 'POST',
      body: new URLSearchParams({ grant_type: 'client_credentials', client_id, client_secret }),
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch((error: unknown) => {
      throw explainFailure(error);
    });
    const reply: unknown = await response.json().catch(() => null);
    const session = sessionSchema.safeParse(reply).data;
    if (session) return { ...session, instance_url: orgOrigin(session.instance_url, this.#alsoAllowed) };
    const refusal = refusalSchema.safeParse(reply).data;
    if (!refusal || response.status >= 500) throw failureForStatus(response.status);
    const next = 'Check its key and secret, and that its client credentials flow is on and has a Run As user.';
    const said = refusal.error_description.slice(0, 200) || refusal.error;
    throw new AppError('upstream_failed', `Salesforce refused the app (${said}). ${next}`);
  }
}

async function clientOf({ access_token, instance_url }: Session): Promise<Client> {
  const { Connection } = await import('@jsforce/jsforce-node');
  const { setDefaults } = await import('@jsforce/jsforce-node/lib/request.js');
  // By default it waits half an hour and retries by itself. Here retries are the job's, and outlive a restart.
  setDefaults({ timeout: TIMEOUT_MS, retry: { methods: [] } });
  return new Connection({ accessToken: access_token, instanceUrl: instance_url, version: API_VERSION });
}

export async function connectedOrg(
  platform: Platform,
  organisationId: string,
): Promise<{ org: Org; mapping: Mapping }> {
  const { connection, mapping } = await readSalesforceSettings(platform, organisationId);
  if (!connection) throw new AppError('conflict', 'Salesforce is not connected. An admin can connect it in Settings.');
  return { org: new Org(platform, connection), mapping };
}
