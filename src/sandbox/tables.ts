import '../platform/database/tables.ts';

declare module '../platform/database/tables.ts' {
  interface Tables {
    /** One for each chat that has had a sandbox. The id is the chat's. */
    sandboxes: {
      id: string;
      organisation_id: string;
      created_at: string;
      /** The one running sandbox that may write. Null after an orderly end. */
      holder: string | null;
      /** JSON: what a new sandbox would not get back. */
      unsaved: string;
    };
    /** `entry` is the JSON of a `SavedEntry`. */
    sandbox_files: { sandbox_id: string; path: string; entry: string };
    sandbox_hosts: {
      sandbox_id: string;
      host: string;
      port: number;
      allowed: number;
      requests: number;
      last_at: string;
    };
  }
}
