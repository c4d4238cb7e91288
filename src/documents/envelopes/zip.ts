import type { FileEntry } from '@zip.js/zip.js';
import type { Content } from '../../platform/blobs/content.ts';
import { UnreadableFile } from '../facts/facts.ts';

export interface ZipEntry {
  path: string;
  /** As declared. An entry that turns out larger, or whose checksum is wrong, is refused as it is extracted. */
  size: number;
  extract(): AsyncIterable<Uint8Array>;
}

const DAMAGED = 'This ZIP file is damaged or incomplete. Download it again, or ask for a new copy.';
const UNZIP_IT = 'Unzip it and add the files themselves.';

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5) && bytes[3] === bytes[2] + 1;
}

/** The files in a ZIP. Nothing is expanded until an entry is extracted. */
export async function listZip(file: Uint8Array | Content): Promise<ZipEntry[]> {
  const zip = await import('@zip.js/zip.js');
  const causes: Record<string, string> = {
    [zip.ERR_ENCRYPTED]: `This ZIP file has a password. ${UNZIP_IT}`,
    [zip.ERR_UNSUPPORTED_COMPRESSION]: `This ZIP file uses an uncommon kind of compression. ${UNZIP_IT}`,
  };
  const refuse = (error: Error): never => {
    throw new UnreadableFile(causes[error.message] ?? DAMAGED);
  };
  // Names are never used as paths, so odd ones do no harm.
  const options = { checkCrc32: true, useWebWorkers: false, strictness: 'tolerant' } as const;
  const reader =
    file instanceof Uint8Array
      ? new zip.Uint8ArrayReader(file)
      : Object.assign(new zip.Reader(file), {
          size: file.size,
          // A copy, since the library takes the buffer under a part to hold nothing else.
          readUint8Array: async (start: number, length: number) =>
            new Uint8Array(await file.read(start, start + length)),
        });
  const entries = await new zip.ZipReader(reader, options).getEntries().catch(refuse);
  return entries
    .filter((entry): entry is FileEntry => !entry.directory)
    .map((entry) => ({
      path: entry.filename.replaceAll('\\', '/'),
      size: entry.uncompressedSize,
      async *extract() {
        try {
          yield* chunksOf(entry);
        } catch (error) {
          refuse(error as Error);
        }
      },
    }));
}

async function* chunksOf(entry: FileEntry): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const written = entry.getData(writable);
  // An entry with a password fails before the library has touched the stream.
  written.catch((error: unknown) => writable.abort(error)).catch(() => undefined);
  yield* readable;
  await written;
}
