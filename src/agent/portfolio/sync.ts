import { audit } from '../../identity/audit.ts';
import type { Db } from '../../platform/database/tables.ts';
import type { Platform } from '../../platform/platform.ts';
import { MINUTE, SECOND, timestamp } from '../../platform/time.ts';
import { GUEST } from '../../sandbox/layout.ts';
import type { Progress, Sandbox } from '../../sandbox/sandbox.ts';
import { SandboxError } from '../../sandbox/sandbox-error.ts';
import type { Sender } from '../chats/turns.ts';
import type { ChatRow } from '../tables.ts';
import { catchUpLater } from './background.ts';
import { portfolioRules, renewEntry, storedEntries, versionOf } from './entries.ts';
import { PORTFOLIO_COLUMNS } from './tables.ts';

// The file is built inside the sandbox and patched there, so a later turn sends only the Books that changed.

export const PORTFOLIO_PATH = '/tmp/context/portfolio.sqlite';
/** In a folder that is never saved. The guest's side of this is guest/portfolio.py. */
const CHANGES_PATH = '/root/.cache/portfolio/changes.jsonl';
const NOT_AS_LEFT = 3;

const BOOKS_AT_ONCE = 500;
const COMPUTING_PATIENCE_MS = 2 * MINUTE;
/** A change is dated before it is committed, and perhaps by another machine's clock. */
const LATE_CHANGE_MS = 5 * MINUTE;

interface Request {
  chat: ChatRow;
  sender: Sender;
  signal: AbortSignal;
  onWait: Progress;
}

/** What one sandbox's file holds. */
interface Held {
  rules: string;
  /** By Book. */
  versions: Map<string, string>;
  /** Every change before this moment is in it. */
  completeUntil: string;
  /** What the guest said of the file when it last wrote it. */
  seal: string | null;
}

const heldBy = new WeakMap<Sandbox, Held>();

/** Brings the sandbox's portfolio file up to date. Returns a notice if some Books could not be. */
export async function syncPortfolio(platform: Platform, sandbox: Sandbox, request: Request): Promise<string[]> {
  const { chat, sender } = request;
  const rules = await portfolioRules(platform, chat.organisation_id);
  const earlier = heldBy.get(sandbox);
  const held: Held = earlier?.rules === rules ? earlier : { rules, versions: new Map(), completeUntil: '', seal: null };
  heldBy.delete(sandbox);

  const completeUntil = timestamp(-LATE_CHANGE_MS);
  const behind = await sendChanges(platform, sandbox, held, request);
  if (behind === 'not_as_left') return syncPortfolio(platform, sandbox, request);
  heldBy.set(sandbox, behind > 0 ? held : { ...held, completeUntil });
  await audit(platform.db, sender, {
    action: 'portfolio.read',
    target: chat.id,
    detail: { books: String(held.versions.size) },
  });
  if (behind === 0) return [];
  await catchUpLater(platform, platform.db, chat.organisation_id);
  return [`${behind} Books are still being computed, so the portfolio leaves them out for now. Ask again later.`];
}

/** Returns the number of Books that there was no time to compute. */
async function sendChanges(
  platform: Platform,
  sandbox: Sandbox,
  held: Held,
  { chat, signal, onWait }: Request,
): Promise<number | 'not_as_left'> {
  const { changed, deleted } = await changesSince(platform.db, chat.organisation_id, held);
  const startedAt = Date.now();
  let lines = deleted.map((id) => JSON.stringify([id, {}]));
  let behind = 0;
  for (const id of deleted) held.versions.delete(id);

  do {
    const batch = changed.splice(0, BOOKS_AT_ONCE);
    const stored =
      batch.length > 0
        ? await storedEntries(
            platform.db,
            batch.map(({ id }) => id),
          )
        : undefined;
    for (const { id, version } of batch) {
      signal.throwIfAborted();
      const isCurrent = stored?.get(id)?.version === version;
      const isLate = !isCurrent && Date.now() > startedAt + COMPUTING_PATIENCE_MS;
      const entry = isCurrent
        ? stored.get(id)
        : isLate
          ? null
          : await renewEntry(platform, chat.organisation_id, id, held.rules);
      lines.push(entry?.entry ?? JSON.stringify([id, {}]));
      if (entry) held.versions.set(id, entry.version);
      else held.versions.delete(id);
      behind += Number(isLate);
      if (!isCurrent && !isLate && Date.now() > startedAt + SECOND)
        onWait(`Gathering the portfolio (${held.versions.size} Books so far)`);
    }
    if (!(await patchFile(sandbox, held, lines, signal))) return 'not_as_left';
    lines = [];
  } while (changed.length > 0);
  return behind;
}

async function changesSince(
  db: Db,
  organisationId: string,
  { versions, rules, completeUntil }: Held,
): Promise<{ changed: { id: string; version: string }[]; deleted: string[] }> {
  const own = db.selectFrom('books').where('organisation_id', '=', organisationId);
  const recent = await own
    .select(['id', 'revision', 'updated_at'])
    .where('updated_at', '>=', completeUntil)
    .orderBy('updated_at', 'desc')
    .execute();
  const changed = recent
    .map((book) => ({ id: book.id, version: versionOf(book, rules) }))
    .filter(({ id, version }) => versions.get(id) !== version);

  const { count } = await own.select(({ fn }) => fn.countAll<number>().as('count')).executeTakeFirstOrThrow();
  if (Number(count) === versions.size + changed.filter(({ id }) => !versions.has(id)).length)
    return { changed, deleted: [] };
  const standing = new Set((await own.select('id').execute()).map(({ id }) => id));
  return { changed, deleted: [...versions.keys()].filter((id) => !standing.has(id)) };
}

/** False if the file is not as it was left, as when the agent has deleted it. */
async function patchFile(sandbox: Sandbox, held: Held, lines: string[], signal: AbortSignal): Promise<boolean> {
  await sandbox.writeFile(
    CHANGES_PATH,
    [JSON.stringify({ seal: held.seal, columns: PORTFOLIO_COLUMNS }), ...lines].join('\n'),
  );
  const command = `exec /usr/bin/python3 -IS ${GUEST}/portfolio.py`;
  const { exitCode, stdout, stderr } = await sandbox.run({ command, timeoutSeconds: 120, signal });
  if (exitCode === NOT_AS_LEFT && held.seal !== null) return false;
  if (exitCode !== 0)
    throw new SandboxError('refused', `The portfolio could not be written. ${stderr.text.trim().split('\n').at(-1)}`);
  held.seal = stdout.text.trim();
  return true;
}
