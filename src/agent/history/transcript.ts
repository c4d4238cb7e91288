import { LRUCache } from 'lru-cache';
import type { Db } from '../../platform/database/tables.ts';
import { MINUTE } from '../../platform/time.ts';
import type { TurnRow } from '../tables.ts';
import type { Checkpoint, MessageEntry, Positioned } from './entries.ts';

const NO_CHECKPOINT: Positioned<Checkpoint> = {
  kind: 'checkpoint',
  position: 0,
  summary: null,
  keep_from: 0,
  trim_before: 0,
  images_from: 0,
  max_length: null,
};

interface EntryRow {
  position: number;
  entry: string;
}

const alreadyRead = new LRUCache<string, { entries: Positioned<MessageEntry>[]; size: number }>({
  max: 1000,
  maxSize: 32 * 1024 * 1024,
  sizeCalculation: ({ size }) => size,
  ttl: 15 * MINUTE,
  ttlAutopurge: true,
});

/** Takes a write, to be made with the turn's next save. */
type Later = (write: (trx: Db) => Promise<unknown>) => void;

/** The part of a chat's history that still reaches the model. */
export interface Transcript {
  entries: Positioned<MessageEntry>[];
  checkpoint: Positioned<Checkpoint>;
  nextPosition: number;
  add(entry: MessageEntry): void;
  addCheckpoint(changes: Partial<Checkpoint>): void;
}

export async function loadTranscript(db: Db, turn: TurnRow, later: Later): Promise<Transcript> {
  const own = db.selectFrom('chat_entries').where('chat_id', '=', turn.chat_id);
  const replaced = db.selectFrom('chat_turns').where('chat_id', '=', turn.chat_id).where('status', '=', 'replaced');
  const standing = own.select(['position', 'entry']).where('turn_id', 'not in', replaced.select('id'));

  const last = await own.select('position').orderBy('position', 'desc').limit(1).executeTakeFirst();
  const checkpoints = standing.where('kind', '=', 'checkpoint').orderBy('position', 'desc');
  const latest = await checkpoints.limit(1).executeTakeFirst();
  const checkpoint = latest ? parse<Checkpoint>(latest) : NO_CHECKPOINT;
  const kept = standing.where('kind', '!=', 'checkpoint').where('position', '>=', checkpoint.keep_from);
  const { edits } = await replaced.select(({ fn }) => fn.countAll<number>().as('edits')).executeTakeFirstOrThrow();
  const entries = await readOnward(`${turn.chat_id} ${edits} ${checkpoint.keep_from}`, (after) =>
    kept.where('position', '>', after).orderBy('position').execute(),
  );

  function store<Entry extends MessageEntry | Checkpoint>(entry: Entry): Positioned<Entry> {
    const position = transcript.nextPosition++;
    const row = { chat_id: turn.chat_id, turn_id: turn.id, position, kind: entry.kind, entry: JSON.stringify(entry) };
    later((trx) => trx.insertInto('chat_entries').values(row).execute());
    return { ...entry, position };
  }

  const transcript: Transcript = {
    entries,
    checkpoint,
    nextPosition: (last?.position ?? 0) + 1,
    add: (entry) => void transcript.entries.push(store(entry)),
    addCheckpoint(changes) {
      const { position: _, ...earlier } = transcript.checkpoint;
      transcript.checkpoint = store({ ...earlier, ...changes });
      transcript.entries = transcript.entries.filter(({ position }) => position >= transcript.checkpoint.keep_from);
    },
  };
  return transcript;
}

/** Stored entries never change, so a turn reads only those since the last turn. The key names all that selects them. */
async function readOnward(
  key: string,
  rowsAfter: (position: number) => Promise<EntryRow[]>,
): Promise<Positioned<MessageEntry>[]> {
  const known = alreadyRead.get(key) ?? { entries: [], size: 1 };
  const rows = await rowsAfter(known.entries.at(-1)?.position ?? 0);
  const entries = [...known.entries, ...rows.map((row) => parse<MessageEntry>(row))];
  alreadyRead.set(key, { entries, size: rows.reduce((size, row) => size + row.entry.length, known.size) });
  return [...entries];
}

function parse<Entry>({ position, entry }: EntryRow): Positioned<Entry> {
  return Object.assign(JSON.parse(entry), { position });
}
