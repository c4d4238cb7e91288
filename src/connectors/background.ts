import type { ReaderPool } from '../documents/pool/reader-pool.ts';
import type { Background } from '../platform/background.ts';
import type { Platform } from '../platform/platform.ts';

export function connectorBackground(_runtime: { platform: Platform; readers: ReaderPool }): Background {
  return { jobs: [], subscribers: [] };
}
