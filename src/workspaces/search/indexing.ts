import { setImmediate as letOthersRun } from 'node:timers/promises';
import { unlessAborted } from '../../common/async.ts';
import type { Db } from '../../platform/database/tables.ts';
import { AppError } from '../../platform/errors.ts';
import { type JobHandler, type JobKind, jobHandler } from '../../platform/jobs/job.ts';
import type { Platform } from '../../platform/platform.ts';
import { cleanText } from '../../platform/text.ts';
import { usedContents } from '../contents.ts';
import type { Parsers } from '../parsed/parsed-cache.ts';
import { textOf } from '../text.ts';
import { addWorkspaceJob, type WorkspaceRef, workspaceRefSchema } from '../workspace-row.ts';
import { fold } from './fold.ts';

/** A folder's upload stages its files one by one, and one job serves them all. */
const SETTLE_MS = 300;
const CHUNK = /[\s\S]{1,100000}\S*/g;

const indexing: JobKind<WorkspaceRef> = {
  name: 'index-workspace',
  payload: workspaceRefSchema,
};

export function indexLater(platform: Platform, trx: Db, workspace: WorkspaceRef): Promise<void> {
  return addWorkspaceJob(platform, trx, workspace, { kind: indexing, delayMs: SETTLE_MS });
}

/** Converts new content to Markdown and makes it searchable. */
export function indexingHandler(parsers: Parsers): JobHandler {
  const { db } = parsers.platform;
  return jobHandler({
    kind: indexing,
    concurrency: 2,
    maxAttempts: 5,
    async run(workspace, { signal }) {
      const contents = db
        .selectFrom('workspace_contents')
        .select(['id', 'sha256'])
        .where('workspace_id', '=', workspace.id);
      const waiting = await contents.where('indexed', '=', 0).execute();
      // The bytes of content that is not yet staged may still be on their way.
      const used = waiting.length > 0 ? await usedContents(db, workspace) : new Set();
      for (const { id, sha256 } of waiting.filter((row) => used.has(row.sha256))) {
        signal.throwIfAborted();
        const found = await unlessAborted(textOf(parsers, workspace, sha256), signal).catch(unlessDeleted);
        const words = await distinctWords(found?.text ?? '');
        await db.updateTable('workspace_contents').set({ indexed: 1, words }).where('id', '=', id).execute();
      }
    },
  });
}

function unlessDeleted(error: unknown): null {
  if (error instanceof AppError && error.code === 'not_found') return null;
  throw error;
}

/** Any part of a word is found in these as in the text itself, and they are far shorter. */
async function distinctWords(text: string): Promise<string> {
  const words = new Set<string>();
  for (const [chunk] of text.matchAll(CHUNK)) {
    for (const word of fold(chunk).split(/\s+/)) words.add(word);
    await letOthersRun();
  }
  return cleanText([...words].join(' '));
}
