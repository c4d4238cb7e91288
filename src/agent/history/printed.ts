import type { Db } from '../../platform/database/tables.ts';
import type { Printed } from '../evidence/figures.ts';
import type { ResultEntry, UserEntry } from './entries.ts';

const ENTRIES_AT_ONCE = 50;

/** What tools, people and the server have shown the model in a chat, newest first, summarised or not. */
export async function* printedIn(db: Db, chatId: string): AsyncGenerator<Printed> {
  const entries = db
    .selectFrom('chat_entries as entries')
    .innerJoin('chat_turns as turns', 'turns.id', 'entries.turn_id')
    .select(['entries.position', 'turn_id', 'entry', 'turns.text as message'])
    .where('entries.chat_id', '=', chatId)
    .where('turns.status', '!=', 'replaced')
    .where('kind', 'in', ['user', 'result'])
    .orderBy('entries.position', 'desc')
    .limit(ENTRIES_AT_ONCE);

  let rows = await entries.execute();
  while (rows.length > 0) {
    for (const { turn_id, message, ...row } of rows) {
      const entry: UserEntry | ResultEntry = JSON.parse(row.entry);
      if (entry.kind === 'result') {
        yield { from: 'tool', turn_id, tool_call_id: entry.call_id, text: entry.text };
      } else if (!entry.challenge) {
        yield { from: 'user', turn_id, tool_call_id: null, text: message };
        yield { from: 'server', turn_id, tool_call_id: null, text: entry.text.slice(message.length) };
      }
    }
    rows = await entries.where('entries.position', '<', rows.at(-1)?.position ?? 0).execute();
  }
}
