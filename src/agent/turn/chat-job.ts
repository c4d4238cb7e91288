import { deleteAssetsOf } from '../../assets/assets.ts';
import { type JobContext, type JobHandler, jobHandler } from '../../platform/jobs/job.ts';
import type { Platform } from '../../platform/platform.ts';
import { reportFailure } from '../../platform/report-failure.ts';
import { cleanText } from '../../platform/text.ts';
import { timestamp } from '../../platform/time.ts';
import { forgetParsed } from '../../workspaces/parsed/parsed-cache.ts';
import { addChatJob, chatJob, updateChat } from '../chats/chats.ts';
import { unfinishedTurns } from '../chats/turns.ts';
import type { AgentServices } from '../context/situation.ts';
import { chatBlobFolder } from '../history/images.ts';
import { loadTranscript } from '../history/transcript.ts';
import { type Ending, isOpen, textOf } from '../messages.ts';
import { plainEntry } from '../prompt/opening.ts';
import { Reply, storedParts } from '../reply/reply.ts';
import type { ChatRow, TurnRow } from '../tables.ts';
import { beginTurn, type TurnRecord } from './begin-turn.ts';
import { checkReply } from './check-reply.ts';
import { runLoop } from './loop.ts';
import { watchTurn } from './watch.ts';

/** Turns mostly wait, for a model or a command. Sandboxes have a cap and a queue of their own. */
const TURNS_AT_ONCE = 200;

const STOPPED: Ending = { reason: 'stopped', message: 'Stopped.' };
const INTERRUPTED: Ending = {
  reason: 'interrupted',
  message: 'The server stopped during this reply. What was written is kept, and nothing was run twice.',
};

export function chatHandler(services: AgentServices): JobHandler {
  const { platform } = services;
  return jobHandler({
    kind: chatJob,
    concurrency: TURNS_AT_ONCE,
    maxAttempts: Number.POSITIVE_INFINITY,
    async run({ chat_id }, job) {
      const chat = await findChat(platform, chat_id);
      if (!chat) return clearAway(services, chat_id);
      const [row] = await unfinishedTurns(platform.db, chat_id);
      if (!row) return;

      const record = await openRecord(platform, job, chat, row);
      // Only this job runs the chat's turns, so one found running was left by an attempt that died.
      const ending = row.status === 'running' ? INTERRUPTED : await playTurn(services, job, record);
      if (!(await findChat(platform, chat_id))) return record.reply.feed.end();
      await endTurn(platform, job, record, ending);
    },
  });
}

function findChat({ db }: Platform, id: string): Promise<ChatRow | undefined> {
  return db.selectFrom('chats').selectAll().where('id', '=', id).executeTakeFirst();
}

async function openRecord(platform: Platform, job: JobContext, chat: ChatRow, row: TurnRow): Promise<TurnRecord> {
  const reply = new Reply(platform, job, row, row.status === 'running' ? await storedParts(platform.db, row.id) : []);
  const transcript = await loadTranscript(platform.db, row, (write) => reply.later(write));
  return { chat, row, reply, transcript };
}

/** Null when the message was withdrawn before it began. */
async function playTurn(services: AgentServices, job: JobContext, record: TurnRecord): Promise<Ending | null> {
  const { platform } = services;
  if (!(await claim(platform, job, record))) return null;
  const watch = await watchTurn(platform, record.row.id, record.reply);
  const signal = AbortSignal.any([job.signal, watch.stopped]);
  try {
    const turn = await beginTurn(services, record, signal);
    return await runLoop(turn).finally(async () => {
      await turn.sandbox.close();
      // A reply that was stopped or broke off is shown too, so its figures need their marks.
      await checkReply(turn);
    });
  } catch (error) {
    if (signal.aborted) return watch.stopped.aborted ? STOPPED : INTERRUPTED;
    return { reason: 'failed', message: reportFailure(platform.log, error, { chat_id: record.chat.id }).message };
  } finally {
    watch.end();
  }
}

function claim(platform: Platform, job: JobContext, { row, reply }: TurnRecord): Promise<boolean> {
  return platform.transaction(async (trx) => {
    await job.assertHeld(trx);
    const queued = trx.updateTable('chat_turns').where('id', '=', row.id).where('status', '=', 'queued');
    const result = await queued.set({ status: 'running', outcome: JSON.stringify(reply.outcome) }).executeTakeFirst();
    return result.numUpdatedRows > 0n;
  });
}

/** Closes whatever is open, keeps what was written, and hands on to the next message that waits. */
async function endTurn(platform: Platform, job: JobContext, record: TurnRecord, ending: Ending | null): Promise<void> {
  const { chat, row, reply } = record;
  reply.later((trx) => updateChat(trx, chat, { updated_at: timestamp(), worker_id: job.workerId }));
  if (ending) {
    keepWhatWasSaid(record);
    reply.closeTexts();
    reply.failOpenCalls(ending === STOPPED ? 'Stopped before it ran.' : 'Interrupted. It was not run again.');
    reply.outcome.ending = ending;
    reply.updateTurn({ status: 'done', search_text: `${row.text}\n${textOf(reply.parts)}`.toLowerCase() });
  }
  reply.later(async (trx) => {
    const waiting = await unfinishedTurns(trx, chat.id);
    if (waiting.length > 0) await addChatJob(platform, trx, { ...chat, worker_id: job.workerId });
  });
  await reply.save();
  reply.feed.end();
}

/** The model's history gets the message and the half-written reply that people see, however early the turn ended. */
function keepWhatWasSaid({ row, reply, transcript }: TurnRecord): void {
  // The model's name is stored together with the opening entry.
  if (reply.outcome.model === null) transcript.add(plainEntry(row));
  const text = cleanText(textOf(reply.parts.filter(isOpen)));
  if (text.trim()) transcript.add({ kind: 'assistant', prefix: '', blocks: [{ type: 'text', text }] });
}

/** After the chat's last turn has ended, so that nothing it stored meanwhile is left. */
async function clearAway({ platform, sandboxes }: AgentServices, chatId: string): Promise<void> {
  await sandboxes.forget(chatId);
  await forgetParsed(platform.db, chatId);
  await platform.blobs.deleteAll(chatBlobFolder(chatId));
  await platform.transaction((trx) => deleteAssetsOf(platform, trx, chatId));
}
