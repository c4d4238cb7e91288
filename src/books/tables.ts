import type { OrganisationRow } from '../platform/database/tables.ts';
import type { DealStatus } from './schemas.ts';

export interface BookRow extends OrganisationRow {
  updated_at: string;
  name: string;
  deal_status: DealStatus;
  notes: string;
  decline_reasons: string;
  /** Goes up with every change to what the figures rest on. */
  revision: number;
  /** What the list shows, and the revision and policy that it was computed from. */
  key_figures: string | null;
  indexed_version: string | null;
  workbook_key: string | null;
  workbook_version: string | null;
}

export interface DocumentRow extends OrganisationRow {
  book_id: string;
  position: number;
  /** Distinct within its Book, and safe as a file name. */
  name: string;
  asset_key: string;
  sha256: string;
  size: number;
  /** Encrypted, since they may hold a password. */
  options: string | null;
  /** The id of the reading that was asked for and has not finished. */
  awaited_reading: string | null;
  /** The id of the reading that gave `outcome` and `facts`. */
  reading: string | null;
  /** The small part of the facts, which lists show. */
  outcome: string | null;
  facts: string | null;
}

declare module '../platform/database/tables.ts' {
  interface Tables {
    books: BookRow;
    documents: DocumentRow;
    corrections: OrganisationRow & {
      book_id: string;
      position: number;
      correction: string;
      made_by: string;
      undone_at: string | null;
      undone_by: string | null;
    };
    /** What finds a Book: every prefix of the words in its names, and its merchant's keys. */
    book_terms: { organisation_id: string; book_id: string; book_created_at: string; term: string };
  }
}
