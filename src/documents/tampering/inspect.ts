import type { PageText } from '../page-text.ts';
import type { StatementFacts } from '../statement-facts.ts';
import type { FileInspection } from './signals.ts';

export interface InspectedFile {
  bytes: Uint8Array;
  pdf: object | null;
  pages: PageText[];
  statements: StatementFacts[];
}

export async function inspectFile(_file: InspectedFile): Promise<FileInspection> {
  return { signals: [], unassessed: ['arithmetic', 'page', 'file', 'content'], traits: null };
}
