import { randomBytes } from 'node:crypto';
import { appendFileSync, statfsSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { AppError, isDiskFull } from './errors.ts';
import { MEGABYTE } from './memory.ts';

/**
 * A file that holds room on the data folder's disk, since even deleting a Book and starting up have to write.
 * It shrinks as the disk fills, to keep a little free, and the disk counts as full until it is whole again.
 */
export interface DiskReserve {
  /** Looks at the disk, and resizes the file. With `bytes`, says whether storing that many would fill it. */
  isFull(bytes?: number): boolean;
  /** Throws `storage_full` if it is. */
  assertRoom(bytes?: number): void;
  /** On a full disk, gives up all of the file until the next look. */
  spend(): void;
}

const MOST_BYTES = 48 * MEGABYTE;
const MOST_OF_THE_DISK = 1 / 8;
const KEPT_FREE = 1 / 4;

export const DISK_IS_FULL =
  'The server’s disk is full, so this was not stored. Delete a Book or free some space, and try again.';

export function openDiskReserve(folder: string): DiskReserve {
  const path = join(folder, 'reserve');
  const heldBytes = (): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

  function isFull(bytes = 0): boolean {
    const { bavail, blocks, bsize } = statfsSync(folder);
    // Some network file systems give no size.
    if (blocks === 0) return false;
    const whole = Math.floor(Math.min(MOST_BYTES, blocks * bsize * MOST_OF_THE_DISK));
    const held = heldBytes();
    const spare = Math.floor(bavail * bsize + held - whole * KEPT_FREE);
    const wanted = Math.max(0, Math.min(whole, spare));
    if (wanted < held) truncateSync(path, wanted);
    return (wanted > held && !grow(path, wanted - held)) || spare - bytes < whole;
  }

  isFull();
  return {
    isFull,
    assertRoom(bytes) {
      if (isFull(bytes)) throw new AppError('storage_full', DISK_IS_FULL);
    },
    spend() {
      if (isFull() && heldBytes() > 0) truncateSync(path, 0);
    },
  };
}

function grow(path: string, bytes: number): boolean {
  // Zeros would take no room on a disk that compresses.
  const block = randomBytes(MEGABYTE);
  try {
    for (let left = bytes; left > 0; left -= block.length) appendFileSync(path, block.subarray(0, left));
    return true;
  } catch (error) {
    if (!isDiskFull(error)) throw error;
    // A quota does not show in the disk's figures, and the file may just have taken the last of it.
    truncateSync(path, 0);
    return false;
  }
}
