import { AppError } from '../platform/errors.ts';

const MEGABYTE = 1024 * 1024;

export const MAX_FILE_BYTES = 100 * MEGABYTE;
/** A whole workspace is copied into a sandbox, and must leave room to work there. */
const MAX_TOTAL_BYTES = 2048 * MEGABYTE;
const MAX_ENTRIES = 20_000;

export interface Usage {
  entries: number;
  bytes: number;
}

export function sizeProblem(size: number): string | null {
  if (size <= MAX_FILE_BYTES) return null;
  return `It is ${Math.ceil(size / MEGABYTE)} MB, and a workspace file may hold at most ${MAX_FILE_BYTES / MEGABYTE} MB.`;
}

export function roomProblem({ entries, bytes }: Usage): string | null {
  if (entries > MAX_ENTRIES)
    return `A workspace holds at most ${MAX_ENTRIES.toLocaleString('en-US')} files and folders.`;
  return bytes > MAX_TOTAL_BYTES ? `A workspace holds at most ${MAX_TOTAL_BYTES / MEGABYTE / 1024} GB.` : null;
}

export function refuseTooLarge(path: string, problem: string | null): void {
  if (problem) throw new AppError('too_large', `${path} was not added. ${problem}`);
}
