import type { Actor } from '../../identity/actor.ts';
import type { Db } from '../../platform/database/tables.ts';
import type { ChatRow } from '../tables.ts';

/** What one person has turned on in a chat. A colleague in the same chat has a list of their own. */
export async function enabledConnectors(db: Db, chat: ChatRow, personId: string): Promise<string[]> {
  const own = db.selectFrom('chat_connectors').where('chat_id', '=', chat.id).where('person_id', '=', personId);
  return (await own.select('connector').orderBy('connector').execute()).map(({ connector }) => connector);
}

export async function setConnector(
  db: Db,
  chat: ChatRow,
  personId: string,
  connector: string,
  enabled: boolean,
): Promise<void> {
  const row = { chat_id: chat.id, person_id: personId, connector };
  const change = enabled
    ? db
        .insertInto('chat_connectors')
        .values(row)
        .onConflict((conflict) => conflict.doNothing())
    : db.deleteFrom('chat_connectors').where((each) => each.and(row));
  await change.execute();
}

export async function turnOffInEveryChat(db: Db, { id, organisationId }: Actor, connector: string): Promise<void> {
  const chats = db.selectFrom('chats').select('id').where('organisation_id', '=', organisationId);
  const own = db.deleteFrom('chat_connectors').where('person_id', '=', id).where('connector', '=', connector);
  await own.where('chat_id', 'in', chats).execute();
}
