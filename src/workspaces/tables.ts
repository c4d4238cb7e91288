import type { OrganisationRow } from '../platform/database/tables.ts';

export interface WorkspaceRow extends OrganisationRow {
  updated_at: string;
  name: string;
  /** The number of its latest version; 0 before the first commit. */
  version: number;
}

/** What stands at a path. */
export interface Entry {
  /** A file's SHA-256, or `folder`. */
  content: string;
  md5: string;
  size: number;
}

interface ChangeRow {
  workspace_id: string;
  person_id: string;
  path: string;
  /** Null for a deletion. */
  content: string | null;
  md5: string;
  size: number;
  /** The shared content that the change was made from. */
  base: string | null;
  by_agent: number;
}

declare module '../platform/database/tables.ts' {
  interface Tables {
    workspaces: WorkspaceRow;
    workspace_versions: {
      workspace_id: string;
      number: number;
      created_at: string;
      author: string;
      message: string;
      change_count: number;
    };
    /** A row belongs to every version from `added_in` up to, but not including, `removed_in`. */
    workspace_entries: Entry & { workspace_id: string; path: string; added_in: number; removed_in: number | null };
    /** Each person's staging area. */
    workspace_changes: ChangeRow;
    /** A person's own staged changes that the agent has written over, kept so that its work can be undone. */
    workspace_displaced: ChangeRow;
    /** One row for each stored blob. */
    workspace_contents: {
      id: string;
      workspace_id: string;
      sha256: string;
      stored_at: string;
      indexed: number;
      /** Its distinct words, for search. */
      words: string;
    };
    /** Markdown, kept once for each thing that holds the content, so that it goes when the last of them does. */
    parsed_files: {
      organisation_id: string;
      sha256: string;
      owner_id: string;
      asset_id: string | null;
      content_id: string | null;
      /** Why there is no Markdown. */
      problem: string | null;
      markdown: string;
    };
  }
}
