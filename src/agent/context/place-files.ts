import { loadBook } from '../../books/load-book.ts';
import type { PlacedFile, Sandbox } from '../../sandbox/sandbox.ts';
import type { SandboxSource } from '../../workspaces/parsed/parsed-folder.ts';
import { PLAYBOOKS_FOLDER } from '../playbooks/library.ts';
import { BOOKS_FOLDER, openedBooks } from '../portfolio/opened-books.ts';
import { bookFiles, CONTEXT_FOLDER, dictionaryFile } from './book-files.ts';
import { DOCUMENTS_FOLDER, documentSources, uploadSources } from './file-sources.ts';
import type { Situation } from './situation.ts';

/** Puts the server's files in place. The agent's edits stand in uploads, and are undone in the rest. */
export async function placeFiles(situation: Situation, sandbox: Sandbox): Promise<void> {
  const { platform, chat, book, playbooks } = situation;
  await sandbox.place((await uploadSources(situation)).map(placed), { within: '/tmp/uploads' });

  const files = [...playbooks.flatMap(({ files }) => files), ...(await documentSources(situation)).map(placed)];
  if (book || chat.portfolio) files.push(dictionaryFile());
  if (book) files.push(...(await bookFiles(platform, book, CONTEXT_FOLDER)));
  for (const row of await openedBooks(platform.db, chat)) {
    files.push(
      ...(await bookFiles(platform, { ...(await loadBook(platform, row)), row }, `${BOOKS_FOLDER}/${row.id}`)),
    );
  }

  // One look for edits serves every folder.
  if (files.length > 0) await sandbox.place(files, { repair: true });
  const folders = [book && DOCUMENTS_FOLDER, chat.portfolio && BOOKS_FOLDER, PLAYBOOKS_FOLDER];
  for (const within of folders.filter((folder) => typeof folder === 'string')) await sandbox.place(files, { within });
}

function placed({ path, sha256: version, read }: SandboxSource): PlacedFile {
  return { path, version, read };
}
