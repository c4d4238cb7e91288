import type { OrganisationRow } from '../../platform/database/tables.ts';

/** How far a folder has been read. A server that changes `uid_validity` has numbered its messages anew. */
export interface Cursor {
  uid_validity: string | null;
  last_uid: number | null;
}

export interface MailboxRow extends OrganisationRow, Cursor {
  account: string;
  /** Encrypted. */
  secret: string | null;
  watched_since: string;
  /** When the last check that went through began. */
  checked_at: string | null;
  error: string | null;
}

export interface MailRow extends OrganisationRow {
  /** Null while it waits. */
  book_id: string | null;
  /** adding: it has its Book, and a job is adding its files. */
  status: 'waiting' | 'adding' | 'taken';
  /** Why it waits. */
  reason: string | null;
  message_id: string | null;
  /** The Message-IDs that it answers, nearest last. */
  thread: string;
  sender: string;
  subject: string;
  excerpt: string;
  attachments: string;
  /** The whole message, until its Book has it. Null too for one that was too large to fetch. */
  asset_key: string | null;
}

declare module '../../platform/database/tables.ts' {
  interface Tables {
    mailboxes: MailboxRow;
    mail: MailRow;
    /** Hashes only. They outlive the Book, so that a deleted deal does not come back when a folder is read again. */
    seen_mail: { organisation_id: string; fingerprint: string };
  }
}
