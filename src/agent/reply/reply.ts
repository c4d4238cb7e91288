import type { Db } from '../../platform/database/tables.ts';
import type { JobContext } from '../../platform/jobs/job.ts';
import { addUsage, NO_USAGE, type Usage } from '../../platform/models/spending.ts';
import type { Platform } from '../../platform/platform.ts';
import { cleanText } from '../../platform/text.ts';
import { isOpen, isText, isTool, type Outcome, type Part, type ToolPart } from '../messages.ts';
import type { TurnRow } from '../tables.ts';
import { FeedWriter } from './feed.ts';

type Write = (trx: Db) => Promise<unknown>;

/** A turn's reply. Each change is streamed at once, and stored by the next `save`. */
export class Reply {
  readonly parts: Part[];
  readonly outcome: Outcome;
  readonly feed: FeedWriter;
  readonly #platform: Platform;
  readonly #job: JobContext;
  readonly #turnId: string;
  #changed = new Set<number>();
  #writes: Write[] = [];
  #checkedParts = 0;
  #saving: Promise<unknown> = Promise.resolve();

  constructor(platform: Platform, job: JobContext, turn: TurnRow, storedParts: Part[]) {
    this.#platform = platform;
    this.#job = job;
    this.#turnId = turn.id;
    this.parts = storedParts;
    this.outcome = turn.outcome ? JSON.parse(turn.outcome) : { model: null, rounds: 0, usage: NO_USAGE, ending: null };
    this.feed = new FeedWriter(platform, turn.id);
  }

  /** Returns the part's index. */
  add(part: Part): number {
    this.#set(this.parts.length, part);
    return this.parts.length - 1;
  }

  /** Adds to a text, or to the input of a tool call that is still being written. */
  append(at: number, text: string): void {
    const part = this.parts[at];
    if (!part || !(isText(part) || isTool(part))) return;
    const before = isText(part) ? part.text : (part.rawInput ?? '');
    this.parts[at] = isText(part) ? { ...part, text: before + text } : { ...part, rawInput: before + text };
    this.#changed.add(at);
    this.feed.send({ at, offset: before.length, text });
  }

  updateTool(at: number, changes: Partial<ToolPart>): void {
    const part = this.parts[at];
    if (part && isTool(part)) this.#set(at, { ...part, rawInput: undefined, ...changes });
  }

  closeTexts(): void {
    for (const [at, part] of this.parts.entries()) {
      if (isText(part) && isOpen(part)) this.#set(at, { ...part, text: cleanText(part.text), state: 'done' });
    }
  }

  /** The texts added since this was last asked, each with its part's index. */
  takeUncheckedTexts(): { text: string; part: number }[] {
    const added = [...this.parts.entries()].slice(this.#checkedParts);
    this.#checkedParts = this.parts.length;
    return added.flatMap(([at, part]) => (part.type === 'text' && part.text ? [{ text: part.text, part: at }] : []));
  }

  failOpenCalls(errorText: string): void {
    for (const [at, part] of this.parts.entries()) {
      if (isTool(part) && isOpen(part))
        this.updateTool(at, { state: 'output-error', input: part.input ?? {}, errorText });
    }
  }

  /** Takes back what a failed attempt wrote from this part on, before the model is asked again. */
  withdraw(from: number): void {
    const written = [...this.parts.entries()].slice(from).filter(([, part]) => isOpen(part));
    for (const [at, part] of written) if (isText(part)) this.#set(at, { ...part, text: '', state: 'done' });
    this.failOpenCalls('The model broke off while writing this call, so it was not run.');
    if (written.length === 0) return;
    this.add({ type: 'data-withdrawn', data: { parts: written.map(([at]) => at) } });
    this.notice('The model broke off and was asked again.');
  }

  /** A remark that stays in the reply. It is made once in a turn. */
  notice(message: string): void {
    const made = this.parts.some((part) => part.type === 'data-notice' && part.data.message === message);
    if (!made) this.add({ type: 'data-notice', data: { message } });
  }

  /** What the turn is waiting for. */
  status(message: string): void {
    this.feed.send({ progress: { type: 'data-status', data: { message } } });
  }

  count(usage: Usage): void {
    this.outcome.usage = addUsage(this.outcome.usage, usage);
    this.updateTurn({});
  }

  /** Stores these columns, and the outcome so far, with the next save. */
  updateTurn(columns: Partial<TurnRow>): void {
    this.later((trx) =>
      trx
        .updateTable('chat_turns')
        .set({ ...columns, outcome: JSON.stringify(this.outcome) })
        .where('id', '=', this.#turnId)
        .execute(),
    );
  }

  later(write: Write): void {
    this.#writes.push(write);
  }

  /** One transaction, which fails if another worker has taken the turn over. What fails waits for the next save. */
  save(): Promise<void> {
    const saved = this.#saving.then(() => this.#commit());
    this.#saving = saved.catch(() => undefined);
    return saved;
  }

  async #commit(): Promise<void> {
    const [changed, writes] = [this.#changed, this.#writes];
    if (changed.size === 0 && writes.length === 0) return;
    this.#changed = new Set();
    this.#writes = [];
    const rows = [...changed].map((at) => ({
      turn_id: this.#turnId,
      position: at,
      part: JSON.stringify(this.parts[at]),
    }));
    try {
      await this.#platform.transaction(async (trx) => {
        await this.#job.assertHeld(trx);
        for (const write of writes) await write(trx);
        if (rows.length === 0) return;
        await trx
          .insertInto('chat_parts')
          .values(rows)
          .onConflict((conflict) =>
            conflict.columns(['turn_id', 'position']).doUpdateSet((row) => ({ part: row.ref('excluded.part') })),
          )
          .execute();
      });
    } catch (error) {
      this.#changed = new Set([...changed, ...this.#changed]);
      this.#writes = [...writes, ...this.#writes];
      throw error;
    }
  }

  #set(at: number, part: Part): void {
    this.parts[at] = part;
    this.#changed.add(at);
    this.feed.send({ at, part });
  }
}

export async function storedParts(db: Db, turnId: string, from = 0): Promise<Part[]> {
  const own = db.selectFrom('chat_parts').select('part').where('turn_id', '=', turnId);
  const rows = await own.where('position', '>=', from).orderBy('position').execute();
  return rows.map(({ part }) => JSON.parse(part));
}
