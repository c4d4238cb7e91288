import type { OrganisationRow } from '../platform/database/tables.ts';

export interface GmailAccountRow extends OrganisationRow {
  /** It goes when the person leaves the organisation. */
  member_id: string;
  email: string;
  /** Encrypted. Null once Google has ended the grant. */
  tokens: string | null;
}

export interface SalesforceLinkRow extends OrganisationRow {
  book_id: string;
  /** The org and the object that the record belongs to. */
  url: string;
  object: string;
  record_id: string;
  record_name: string;
  /** New with every request to sync, so that an earlier push cannot report on a later change. */
  request: string;
  status: 'pending' | 'synced' | 'retrying' | 'failed';
  error: string | null;
  synced_at: string | null;
  synced_revision: number | null;
  /** JSON: each mapped field's value at the last push. */
  sent_values: string | null;
  /** The asset that Salesforce last received. */
  workbook_key: string | null;
}

export interface EmbedRow extends OrganisationRow {
  book_id: string;
  token_hash: string;
  origins: string;
  created_by: string;
  creator_id: string | null;
  expires_at: string | null;
  last_used_at: string | null;
}

export interface WebhookRow extends OrganisationRow {
  /** Encrypted, like the secret: many receivers keep a token in their address. */
  url: string;
  events: string;
  allow_private: number;
  secret: string;
}

export interface DeliveryRow extends OrganisationRow {
  webhook_id: string;
  /** The request's body, the same at every attempt. */
  event: string;
  status: 'pending' | 'delivered' | 'failed';
  attempts: number;
  error: string | null;
}

declare module '../platform/database/tables.ts' {
  interface Tables {
    gmail_accounts: GmailAccountRow;
    salesforce_links: SalesforceLinkRow;
    embeds: EmbedRow;
    webhooks: WebhookRow;
    webhook_deliveries: DeliveryRow;
  }
}
