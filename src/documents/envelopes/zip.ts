import type { FileEntry } from '@zip.js/zip.js';
import { UnreadableFile } from '../facts/facts.ts';

export interface ZipEntry {
  path: string;
  /** As declared. `extract` refuses an entry that turns out larger, or whose checksum is wrong. */
  size: number;
  extract(): Promise<Uint8Array>;
}

const DAMAGED = 'This ZIP file is damaged or incomplete. Download it again, or ask for a new copy.';
const UNZIP_IT = 'Unzip it and add the files themselves.';

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5) && bytes[3] === bytes[2] + 1;
}

/** The files in a ZIP. Nothing is expanded until an entry is extracted. */
export async function listZip(bytes: Uint8Array): Promise<ZipEntry[]> {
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
  const entries = await new zip.ZipReader(new zip.Uint8ArrayReader(bytes), options).getEntries().catch(refuse);
  return entries
    .filter((entry): entry is FileEntry => !entry.directory)
    .map((entry) => ({
      path: entry.filename.replaceAll('\\', '/'),
      size: entry.uncompressedSize,
      extract: () => entry.getData(new zip.Uint8ArrayWriter()).catch(refuse),
    }));
}
