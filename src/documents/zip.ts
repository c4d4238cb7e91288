// The usual ZIP libraries neither verify checksums nor stop at the declared size, and a ledger needs both.
import { isUtf8 } from 'node:buffer';
import { crc32, inflateRawSync } from 'node:zlib';
import { UnreadableFile } from './facts.ts';

export interface ZipEntry {
  path: string;
  /** As declared. `extract` refuses an entry that turns out larger. */
  size: number;
  extract(): Uint8Array;
}

const END_RECORD = Buffer.from('PK\x05\x06', 'latin1');
const DIRECTORY_RECORD = 0x02014b50;
const ZIP64_LOCATOR = 0x07064b50;
const ZIP64_FIELD = 1;
const SEE_ZIP64 = 0xffffffff;
const STORED = 0;
const DEFLATED = 8;
const UNZIP_IT = 'Unzip it and add the files themselves.';

const damaged = (): UnreadableFile =>
  new UnreadableFile('This ZIP file is damaged or incomplete. Download it again, or ask for a new copy.');

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5) && bytes[3] === bytes[2] + 1;
}

/** Reads the directory only: nothing is expanded until an entry is extracted. */
export function listZip(bytes: Uint8Array): ZipEntry[] {
  const zip = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return orDamaged(() => {
    const entries: ZipEntry[] = [];
    const directory = findDirectory(zip);
    let at = directory.start;
    while (entries.length < directory.count) {
      if (zip.readUInt32LE(at) !== DIRECTORY_RECORD) throw damaged();
      entries.push(readEntry(zip, zip.subarray(at)));
      at += 46 + zip.readUInt16LE(at + 28) + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
    }
    return entries;
  });
}

function findDirectory(zip: Buffer): { start: number; count: number } {
  const end = zip.lastIndexOf(END_RECORD);
  if (end < 0) throw damaged();
  if (end < 20 || zip.readUInt32LE(end - 20) !== ZIP64_LOCATOR) {
    return { start: zip.readUInt32LE(end + 16), count: zip.readUInt16LE(end + 10) };
  }
  const end64 = Number(zip.readBigUInt64LE(end - 12));
  return { start: Number(zip.readBigUInt64LE(end64 + 48)), count: Number(zip.readBigUInt64LE(end64 + 32)) };
}

function readEntry(zip: Buffer, record: Buffer): ZipEntry {
  const nameEnd = 46 + record.readUInt16LE(28);
  const name = record.subarray(46, nameEnd);
  const wideValues = zip64Values(record.subarray(nameEnd, nameEnd + record.readUInt16LE(30)));
  const field = (at: number): number =>
    record.readUInt32LE(at) === SEE_ZIP64 ? (wideValues.shift() ?? SEE_ZIP64) : record.readUInt32LE(at);
  const [size, packedSize, header] = [field(24), field(20), field(42)];

  function extract(): Uint8Array {
    const method = record.readUInt16LE(10);
    if (record.readUInt16LE(8) & 1) throw new UnreadableFile(`This ZIP file has a password. ${UNZIP_IT}`);
    if (method !== STORED && method !== DEFLATED) {
      throw new UnreadableFile(`This ZIP file uses an uncommon kind of compression. ${UNZIP_IT}`);
    }
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const packed = zip.subarray(start, start + packedSize);
    const content = method === STORED ? packed : inflateRawSync(packed, { maxOutputLength: size + 1 });
    if (content.length !== size || crc32(content) !== record.readUInt32LE(16)) throw damaged();
    return content;
  }

  const path = name.toString(isUtf8(name) ? 'utf8' : 'latin1').replaceAll('\\', '/');
  return { path, size, extract: () => orDamaged(extract) };
}

function zip64Values(extra: Buffer): number[] {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== ZIP64_FIELD) continue;
    const length = Math.min(3, extra.readUInt16LE(at + 2) >> 3);
    return Array.from({ length }, (_, index) => Number(extra.readBigUInt64LE(at + 4 + index * 8)));
  }
  return [];
}

/** A wrong offset or a broken stream surfaces as an error from Buffer or zlib. */
function orDamaged<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof UnreadableFile ? error : damaged();
  }
}
