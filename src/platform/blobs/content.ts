import { createHash } from 'node:crypto';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { join } from 'node:path';
import { newId, sha256 } from '../ids.ts';

/** Bytes that may be too many to hold in memory. */
export interface Content {
  size: number;
  sha256: string;
  /** The first bytes, by which a format is known. */
  head: Uint8Array;
  /** From the start, as often as it is called. */
  chunks(): AsyncIterable<Uint8Array>;
  /** All of it, or a part. */
  read(start?: number, end?: number): Promise<Uint8Array>;
}

export interface NamedContent {
  name: string;
  content: Content;
}

/** Holds content on disk until it is closed. Add one at a time. */
export interface Spool {
  add(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<Content>;
  close(): Promise<void>;
}

const HEAD_BYTES = 16 * 1024;
const CHUNK_BYTES = 256 * 1024;

export function contentOf(file: { bytes: Uint8Array } | { content: Content }): Content {
  if ('content' in file) return file.content;
  const { bytes } = file;
  return {
    size: bytes.length,
    sha256: sha256(bytes),
    head: bytes.subarray(0, HEAD_BYTES),
    async *chunks() {
      yield bytes;
    },
    read: async (start, end) => bytes.subarray(start, end),
  };
}

/** Its file has no name, so not even a crash leaves a borrower's papers behind. */
export async function openSpool(folder: string): Promise<Spool> {
  const path = join(folder, newId('.spool'));
  const file = await open(path, 'ax+', 0o600);
  await unlink(path);
  let end = 0;
  return {
    async add(chunks) {
      const start = end;
      const hash = createHash('sha256');
      for await (const chunk of chunks) {
        hash.update(chunk);
        await file.appendFile(chunk);
        end += chunk.length;
      }
      const size = end - start;
      return {
        size,
        sha256: hash.digest('hex'),
        head: await readAt(file, start, Math.min(size, HEAD_BYTES)),
        async *chunks() {
          for (let at = 0; at < size; at += CHUNK_BYTES)
            yield readAt(file, start + at, Math.min(size - at, CHUNK_BYTES));
        },
        read: (from = 0, to = size) => readAt(file, start + from, Math.max(0, Math.min(to, size) - from)),
      };
    },
    close: () => file.close(),
  };
}

async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafeSlow(length), 0, length, position);
  if (bytesRead < length) throw new Error('A spooled file is shorter than what was written to it');
  return buffer;
}
