import type { OrganisationRow } from '../../platform/database/tables.ts';

/** Its terms and figures never change: other terms are another offer. */
export interface OfferRow extends OrganisationRow {
  book_id: string;
  number: number;
  created_by: string;
  /** JSON, like the next three. */
  terms: string;
  priced: string;
  business: string;
  conditions: string;
  expires_on: string | null;
  sent_at: string | null;
  withdrawn_at: string | null;
}

declare module '../../platform/database/tables.ts' {
  interface Tables {
    offers: OfferRow;
  }
}
