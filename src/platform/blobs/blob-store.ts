import type { Readable } from 'node:stream';
import type { Content } from './content.ts';

export interface DownloadOptions {
  contentType: string;
  contentDisposition: string;
  expiresInSeconds: number;
}

/**
 * Stored bytes, on disk or in S3. A key is `/`-separated ASCII made by the program, never a user's file name.
 * Reading a key that is not there fails with `not_found`.
 */
export interface BlobStore {
  /** The content is durable, and visible whole or not at all, when this resolves. */
  put(key: string, content: Uint8Array | Content): Promise<void>;
  putFile(key: string, path: string): Promise<void>;
  get(key: string): Promise<Buffer>;
  stream(key: string): Promise<Readable>;
  has(key: string): Promise<boolean>;
  delete(key: string): Promise<void>;
  /** Keys below a folder, such as `assets/`. An empty prefix lists all. */
  list(prefix: string): AsyncIterable<string>;
  /** Deletes every key below a folder. */
  deleteAll(prefix: string): Promise<void>;
  /** Where the content lies on this machine, for copying without reading it; null when it is remote. */
  localPath(key: string): string | null;
  /** An address at the store itself; null when it serves none. */
  presign(key: string, options: DownloadOptions): Promise<string | null>;
  /** Fails if the store cannot be reached. */
  check(): Promise<void>;
  close(): void;
}

const SEGMENT = /^[\w-][\w.-]*$/;

export function assertKey(key: string): string {
  if (!key.split('/').every((segment) => SEGMENT.test(segment))) throw new TypeError('Not a valid blob key');
  return key;
}

export function assertFolder(prefix: string): string {
  if (!prefix.endsWith('/')) throw new TypeError('A blob prefix ends with a slash');
  return `${assertKey(prefix.slice(0, -1))}/`;
}
