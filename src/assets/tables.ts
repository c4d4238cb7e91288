export interface Asset {
  /** The unguessable key in its address: a UUID and the file's extension. */
  id: string;
  organisation_id: string;
  created_at: string;
  /** The Book, chat or other thing with which it is deleted. */
  owner_id: string;
  blob_key: string;
  name: string;
  content_type: string;
  size: number;
  /** 1 for a second address of another's content, which needs no sign-in whatever the setting. */
  is_grant: number;
  expires_at: string | null;
}

declare module '../platform/database/tables.ts' {
  interface Tables {
    assets: Asset;
  }
}
