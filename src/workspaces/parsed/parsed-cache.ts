import { unlessAborted } from '../../common/async.ts';
import { UnreadableFile } from '../../documents/facts/facts.ts';
import type { ReaderPool } from '../../documents/pool/reader-pool.ts';
import type { Db } from '../../platform/database/tables.ts';
import type { Platform } from '../../platform/platform.ts';
import { cleanText } from '../../platform/text.ts';
import { inBatches } from '../batches.ts';

export interface Parsers {
  platform: Platform;
  readers: ReaderPool;
}

/** A file to be read as Markdown. */
export interface Source {
  organisationId: string;
  /** The Markdown is deleted with it. For a chat, that takes a call to `forgetParsed`. */
  owner: { kind: 'asset' | 'content' | 'chat'; id: string };
  sha256: string;
  password?: string;
  read(): Promise<Uint8Array>;
}

export interface Parsed {
  markdown: string;
  /** Why the file could not be converted. */
  problem: string | null;
}

/** Conversions under way, so that those who want the same content wait for one. */
const converting = new WeakMap<Platform, Map<string, Promise<Parsed>>>();

/**
 * A file's Markdown, converted once for each content within an organisation. A bad file gives a `problem`. A caller
 * with a signal is waiting for this very file, and has a failure tried again: the reader may only have been starved.
 */
export async function parse(parsers: Parsers, source: Source, signal?: AbortSignal): Promise<Parsed> {
  const { db } = parsers.platform;
  const found = await findCached(db, source);
  const retries = signal !== undefined || source.password !== undefined;
  const cached = found && (found.problem === null || !retries) ? found : null;
  // A chat that kept a copy would keep it after the document had been deleted.
  if (cached && (cached.owner_id === source.owner.id || source.owner.kind === 'chat')) return cached;
  const conversion = cached ? Promise.resolve(cached) : convertOnce(parsers, source);
  const parsed = await (signal ? unlessAborted(conversion, signal) : conversion);
  await keep(parsers.platform, source, parsed);
  return parsed;
}

/** Of these contents, those that have been converted, and whether that went well. */
export async function parsedContents(db: Db, organisationId: string, hashes: string[]): Promise<Map<string, boolean>> {
  const own = db.selectFrom('parsed_files').select(['sha256', 'problem']).where('organisation_id', '=', organisationId);
  const outcomes = new Map<string, boolean>();
  for (const batch of inBatches(hashes)) {
    for (const { sha256, problem } of await own.where('sha256', 'in', batch).execute()) {
      outcomes.set(sha256, outcomes.get(sha256) || problem === null);
    }
  }
  return outcomes;
}

export async function forgetParsed(db: Db, ownerId: string): Promise<void> {
  await db.deleteFrom('parsed_files').where('owner_id', '=', ownerId).execute();
}

/** Markdown before a failure, and then the owner's own copy. */
function findCached(
  db: Db,
  { organisationId, sha256, owner }: Source,
): Promise<(Parsed & { owner_id: string }) | undefined> {
  return db
    .selectFrom('parsed_files')
    .select(['owner_id', 'markdown', 'problem'])
    .where('organisation_id', '=', organisationId)
    .where('sha256', '=', sha256)
    .orderBy((row) => row('problem', 'is', null), 'desc')
    .orderBy((row) => row('owner_id', '=', owner.id), 'desc')
    .limit(1)
    .executeTakeFirst();
}

function convertOnce({ platform, readers }: Parsers, source: Source): Promise<Parsed> {
  const underWay = converting.get(platform) ?? new Map<string, Promise<Parsed>>();
  converting.set(platform, underWay);
  const key = JSON.stringify([source.organisationId, source.sha256, source.password]);
  const conversion = underWay.get(key) ?? convert(readers, source).finally(() => underWay.delete(key));
  underWay.set(key, conversion);
  return conversion;
}

async function convert(readers: ReaderPool, { read, password }: Source): Promise<Parsed> {
  try {
    const { markdown } = await readers.toMarkdown({ name: 'file', bytes: await read() }, { password });
    return { markdown: cleanText(markdown), problem: null };
  } catch (error) {
    if (error instanceof UnreadableFile) return { markdown: '', problem: cleanText(error.message) };
    throw error;
  }
}

async function keep({ db, log }: Platform, source: Source, { markdown, problem }: Parsed): Promise<void> {
  const { kind, id } = source.owner;
  await db
    .insertInto('parsed_files')
    .values({
      organisation_id: source.organisationId,
      sha256: source.sha256,
      owner_id: id,
      asset_id: kind === 'asset' ? id : null,
      content_id: kind === 'content' ? id : null,
      markdown,
      problem,
    })
    .onConflict((conflict) =>
      conflict.columns(['organisation_id', 'sha256', 'owner_id']).doUpdateSet({ markdown, problem }),
    )
    .execute()
    // The foreign key refuses it when the owner was deleted during the conversion.
    .catch((error: unknown) => log.warn({ error }, 'a file’s Markdown was not kept'));
}
