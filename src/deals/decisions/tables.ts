import type { OrganisationRow } from '../../platform/database/tables.ts';
import type { DecidedStatus } from './schemas.ts';

/** Never changed. It goes only with its Book. */
export interface DecisionRow extends OrganisationRow {
  book_id: string;
  position: number;
  deal_status: DecidedStatus;
  decided_by: string | null;
  seconded_by: string | null;
  reason: string | null;
  /** JSON, like `exceptions`. */
  decline_reasons: string;
  exceptions: string;
  notes: string;
  program: string;
  trade: string | null;
  offer_id: string | null;
  snapshot_id: string;
  product_version: string;
  at_upgrade: number;
}

export interface ApprovalRequestRow {
  book_id: string;
  created_at: string;
  person_id: string;
  person_name: string;
  /** JSON. */
  request: string;
  /** Of the data that the first approver saw. */
  digest: string;
}

declare module '../../platform/database/tables.ts' {
  interface Tables {
    decisions: DecisionRow;
    approval_requests: ApprovalRequestRow;
  }
}
