import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { type NamedBytes, UnreadableFile } from '../documents/facts/facts.ts';
import { enforceLimit } from '../documents/limits.ts';
import { codeOf, messageOf } from '../platform/errors.ts';

const REASONS: Record<string, string> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'This is a folder. Name the files in it, as in FOLDER/*.pdf.',
  EACCES: 'You have no permission to read this file.',
};

/** A file named on the command line. Fails with `UnreadableFile`. */
export async function readNamedFile(path: string): Promise<NamedBytes> {
  try {
    enforceLimit('fileBytes', (await stat(path)).size);
    return { name: basename(path), bytes: await readFile(path) };
  } catch (error) {
    throw new UnreadableFile(REASONS[codeOf(error) ?? ''] ?? messageOf(error));
  }
}
