import type { Parsed, StoredDocument } from '../../api/types.ts';

export type CurrentDocument = StoredDocument & { excluded: boolean };

/** The stored status is that of the reading. The Book's data also knows of the corrections since. */
export function currentDocument(stored: StoredDocument, { documents }: Parsed): CurrentDocument {
  const corrected = documents.find(({ id }) => id === stored.id);
  if (!corrected || stored.status === 'processing') return { ...stored, excluded: false };
  return { ...stored, status: corrected.status, message: corrected.message, excluded: corrected.excluded };
}

export function needsAttention({ status, excluded }: CurrentDocument): boolean {
  return !excluded && (status === 'needs_review' || status === 'failed');
}
