import '../tables.ts';
import { sql } from 'kysely';
import { z } from 'zod';
import type { Db } from '../../platform/database/tables.ts';
import type { Destination } from '../../platform/network/addresses.ts';
import { SECOND, timestamp } from '../../platform/time.ts';

export const hostVisitSchema = z.object({
  chat_id: z.string(),
  host: z.string(),
  port: z.int(),
  allowed: z.boolean().describe('False when the policy or the address rules refused it'),
  requests: z.int(),
  last_at: z.string(),
});
export type HostVisit = z.infer<typeof hostVisitSchema>;

/** Past this many, a sandbox's further hosts are counted under one name. */
const MAX_HOSTS = 1000;
const VISITS_LISTED = 500;

/** Counts one sandbox's requests by host, and writes them down in batches. */
export class HostLog {
  readonly #db: Db;
  readonly #chatId: string;
  readonly #seen = new Set<string>();
  #waiting = new Map<string, Destination & { allowed: number; requests: number }>();

  constructor(db: Db, chatId: string) {
    this.#db = db;
    this.#chatId = chatId;
  }

  add(destination: Destination, allowed: boolean): void {
    // Soon, and not only at the next save, which a killed server never reaches.
    if (this.#waiting.size === 0) setTimeout(() => this.flush().catch(() => undefined), SECOND).unref();
    const name = `${destination.host} ${destination.port}`;
    if (this.#seen.size < MAX_HOSTS) this.#seen.add(name);
    const { host, port } = this.#seen.has(name) ? destination : { host: '(others)', port: 0 };
    const key = `${host} ${port} ${allowed}`;
    this.#waiting.set(key, {
      host,
      port,
      allowed: Number(allowed),
      requests: (this.#waiting.get(key)?.requests ?? 0) + 1,
    });
  }

  async flush(): Promise<void> {
    if (this.#waiting.size === 0) return;
    const last_at = timestamp();
    const rows = [...this.#waiting.values()].map((visit) => ({ ...visit, sandbox_id: this.#chatId, last_at }));
    this.#waiting = new Map();
    const requests = sql<number>`sandbox_hosts.requests + excluded.requests`;
    await this.#db
      .insertInto('sandbox_hosts')
      .values(rows)
      .onConflict((conflict) =>
        conflict.columns(['sandbox_id', 'host', 'port', 'allowed']).doUpdateSet({ requests, last_at }),
      )
      .execute();
  }
}

/** The latest first, for one chat or for all of an organisation's. */
export async function listHostVisits(db: Db, organisationId: string, chatId?: string): Promise<HostVisit[]> {
  const rows = await db
    .selectFrom('sandbox_hosts')
    .innerJoin('sandboxes', 'sandboxes.id', 'sandbox_hosts.sandbox_id')
    .select(['sandbox_id as chat_id', 'host', 'port', 'allowed', 'requests', 'last_at'])
    .where('organisation_id', '=', organisationId)
    .$if(chatId !== undefined, (query) => query.where('sandbox_id', '=', chatId ?? ''))
    .orderBy('last_at', 'desc')
    .orderBy('host')
    .limit(VISITS_LISTED)
    .execute();
  return rows.map((row) => ({ ...row, allowed: row.allowed === 1 }));
}
