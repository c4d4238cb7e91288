import { addBookJob, bookJob, onBook } from '../../books/book-job.ts';
import { storedDocuments } from '../../books/documents.ts';
import { systemActor } from '../../identity/actor.ts';
import { audit } from '../../identity/audit.ts';
import type { Background } from '../../platform/background.ts';
import { jobHandler } from '../../platform/jobs/job.ts';
import { connectionsOf } from '../../platform/models/models.ts';
import type { Subscriber } from '../../platform/outbox.ts';
import type { Platform } from '../../platform/platform.ts';
import { readSetting } from '../../platform/settings.ts';
import { createChat } from '../chats/chats.ts';
import { sendMessage } from '../chats/turns.ts';
import { playbookSettings, playbooksFor } from './library.ts';

const playbookJob = bookJob('run-playbook');

/** Runs the organisation's chosen playbook when a Book is ready. It is a turn like any other, so the caps hold. */
export function automaticPlaybooks(platform: Platform): Background {
  const onReady: Subscriber = async (trx, { type, organisation_id, subject: id }) => {
    if (type !== 'book.ready') return;
    const { automatic } = await readSetting({ ...platform, db: trx }, organisation_id, playbookSettings);
    if (automatic) await addBookJob(platform, trx, playbookJob, { organisation_id, id });
  };
  const handler = jobHandler({
    kind: playbookJob,
    concurrency: 1,
    maxAttempts: 3,
    run: onBook(platform, (book) => runPlaybook(platform, book.organisation_id, book.id)),
  });
  return { jobs: [handler], subscribers: [onReady] };
}

/** Once for a Book, and again in the same chat whenever documents have been added since. */
async function runPlaybook(platform: Platform, organisationId: string, bookId: string): Promise<void> {
  const { db } = platform;
  const actor = systemActor(organisationId, 'Automatic playbook');
  const { automatic } = await readSetting(platform, organisationId, playbookSettings);
  const subject = { hasBook: true, hasPortfolio: false, workspaceId: null };
  const playbook = (await playbooksFor(platform, actor, subject)).find(({ name }) => name === automatic);
  const hasModel = (await connectionsOf(platform, organisationId)).length > 0;
  if (!playbook || !hasModel) return;

  const { name } = playbook;
  const begun = db.selectFrom('chats').selectAll().where('book_id', '=', bookId).where('playbook', '=', name);
  const chat = (await begun.executeTakeFirst()) ?? (await createChat(platform, actor, { book_id: bookId }, name));
  const lastAdded =
    (await storedDocuments(db, { id: bookId }))
      .map(({ created_at }) => created_at)
      .sort()
      .at(-1) ?? '';
  const runs = db.selectFrom('chat_turns').select('id').where('chat_id', '=', chat.id).where('text', '=', `/${name}`);
  if (await runs.where('created_at', '>=', lastAdded).executeTakeFirst()) return;

  await sendMessage(platform, actor, chat, { text: `/${name}`, attachment_ids: [] });
  await audit(db, actor, { action: 'playbooks.run', target: chat.id, detail: { playbook: name } });
}
