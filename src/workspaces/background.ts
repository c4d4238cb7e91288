import type { Background } from '../platform/background.ts';
import { sweepHandler } from './contents.ts';
import type { Parsers } from './parsed/parsed-cache.ts';
import { indexingHandler } from './search/indexing.ts';

export function workspaceBackground({ platform, readers }: Parsers): Background {
  return { jobs: [indexingHandler({ platform, readers }), sweepHandler(platform)], subscribers: [] };
}
