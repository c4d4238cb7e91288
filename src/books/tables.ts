import type { Generated } from 'kysely';
import type { Cents } from '../ledger/money.ts';
import type { OrganisationRow } from '../platform/database/tables.ts';
import type { DealStatus } from './schemas.ts';

export interface BookRow extends OrganisationRow {
  updated_at: string;
  name: string;
  /** 1 while nobody has named it, so that it follows its documents. */
  named_after_business: number | null;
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
  /** The data that the deal's decision was made on. Null while it is open. */
  snapshot_id: string | null;
  /** What was decided and how it went, in words, for later Books of the same merchant. */
  deal_history: string | null;
  assignee_id: string | null;
  broker: string | null;
  broker_email: string | null;
  /** As a person entered it. Without it, the application's amount stands. */
  amount_asked: Cents | null;
}

/** Copies of figures for the queue to filter and sort by, and what they were copied from. -1 is unknown. */
interface BookRanks {
  verdict: string | null;
  rank_asked: Generated<number>;
  rank_revenue: Generated<number>;
  rank_questions: Generated<number>;
  ranked_revision: Generated<number>;
  ranked_under: string | null;
}

export interface SnapshotRow extends OrganisationRow {
  book_id: string;
  /** Either is null only between an upgrade and the job that completes it. */
  key_figures: string | null;
  blob_key: string | null;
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
    books: BookRow & BookRanks;
    documents: DocumentRow & {
      reader_version: Generated<number>;
      /** What a newer reader found, until an admin takes or drops it. */
      proposed_facts: string | null;
    };
    snapshots: SnapshotRow;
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
