export interface ResearchRow {
  book_id: string;
  organisation_id: string;
  status: 'running' | 'done' | 'failed';
  /** Why the last run failed. */
  message: string | null;
  /** The findings of the last run that succeeded, as JSON. */
  result: string | null;
}

declare module '../../platform/database/tables.ts' {
  interface Tables {
    research: ResearchRow;
  }
}
