import type { OrganisationRow } from '../platform/database/tables.ts';

export interface ChatRow extends OrganisationRow {
  updated_at: string;
  /** A name, to show. */
  created_by: string;
  title: string | null;
  book_id: string | null;
  workspace_id: string | null;
  /** 1 if it can read every Book of the organisation. */
  portfolio: number;
  /** The playbook that began it by itself, when its Book was ready. */
  playbook: string | null;
  /** Null: the organisation's default. */
  model: string | null;
  /** 1 once it has held mail, a tax return, a credit report or the portfolio. Copies may remain, so it is never cleared. */
  sensitive: number;
  network_opened: number;
  /** The worker that ran its last turn, and so may still have its sandbox. */
  worker_id: string | null;
}

/** One message from a person, and the reply to it. */
export interface TurnRow extends OrganisationRow {
  chat_id: string;
  position: number;
  /** `replaced`: withdrawn, edited or regenerated. It is kept for the audit log to point at, and shown to nobody. */
  status: 'queued' | 'running' | 'done' | 'replaced';
  stop_requested: number;
  /** JSON: `Sender`. */
  sender: string;
  text: string;
  /** JSON: `Attachment[]`. */
  attachments: string;
  /** JSON: what the model had been told of its situation when the turn began. */
  facts: string | null;
  /** JSON: `Outcome`. */
  outcome: string | null;
  search_text: string;
}

export interface AttachmentRow extends OrganisationRow {
  chat_id: string;
  name: string;
  asset_key: string;
  sha256: string;
  size: number;
  /** 1 for a tax return or a credit report. Null until it has been looked at. */
  sensitive: number | null;
}

export interface ProposalRow extends OrganisationRow {
  chat_id: string;
  reason: string;
  /** JSON: `Correction[]`. */
  corrections: string;
  /** JSON: `DealChange`. Null when it only corrects the Book. */
  deal_change: string | null;
  /** JSON: the changes and their effect, as they stood when it was made or decided. */
  review: string;
  status: 'pending' | 'accepted' | 'rejected';
  decided_by: string | null;
}

interface WhiteboardRow {
  chat_id: string;
  content: string;
  revision: number;
  /** A person's name; null for the agent. */
  edited_by: string | null;
  /** The person who has yet to see an update, and the content before it. */
  notified_id: string | null;
  content_before: string | null;
}

declare module '../platform/database/tables.ts' {
  interface Tables {
    chats: ChatRow;
    chat_turns: TurnRow;
    /** A reply as people see it. */
    chat_parts: { turn_id: string; position: number; part: string };
    /** The conversation as the model sees it. Rows are only ever added. */
    chat_entries: { chat_id: string; position: number; turn_id: string; kind: string; entry: string };
    chat_attachments: AttachmentRow;
    chat_proposals: ProposalRow;
    chat_whiteboards: WhiteboardRow;
    /** The Books that a portfolio chat has opened. */
    chat_books: { chat_id: string; book_id: string; opened_at: string };
    /** A Book's rows of the portfolio file, kept so that a new chat need not compute every Book. */
    portfolio_rows: { book_id: string; version: string; entry: string };
    chat_connectors: { chat_id: string; person_id: string; connector: string };
  }
}
