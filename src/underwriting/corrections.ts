import { z } from 'zod';
import { accountTypeSchema } from '../ledger/accounts.ts';
import { calendarDateSchema } from '../ledger/dates.ts';
import { MAX_CENTS, toCents } from '../ledger/money.ts';
import { revenuePolicySchema } from './policy.ts';
import { positionStatusSchema, positionTypeSchema } from './schema/positions.ts';
import { categorySchema, tagSchema } from './schema/tags.ts';
import { describeFormCorrection, formCorrectionShape, maskFormCorrection } from './verification/forms.ts';

// A correction is stored and sent as people write it, so its money is in currency units.

const id = z.string().min(1).max(100);
const transaction_ids = z.array(id).min(1).max(100_000);
const name = z.string().trim().min(1).max(200);
const detail = z.string().trim().max(500).nullable().optional();
const description = z.string().trim().max(1_000);
const largestAmount = MAX_CENTS / 10_000;
const money = z.number().min(-largestAmount).max(largestAmount);
const amount = money.describe('In currency units; positive for money in');

const covers = z
  .enum(['party', 'amount', 'rows'])
  .optional()
  .describe(
    'party, amount: also later rows of the same party, or of that party and amount. Left out, it is the widest whose rows are all named',
  );

export const retagSchema = z.object({
  type: z.literal('retag'),
  transaction_ids,
  covers,
  tag: tagSchema,
  category: categorySchema.optional(),
  reason: description.optional(),
  suggested_by_model: z.boolean().optional().describe('A model’s tag never overrules a person’s'),
});

export const correctionSchema = z.discriminatedUnion('type', [
  retagSchema,
  z.object({ type: z.literal('rename_counterparty'), transaction_ids, covers, counterparty: name }),
  z.object({
    type: z.literal('assign_position'),
    transaction_ids,
    covers,
    position_id: id.nullable().describe('Null takes the rows out of their position, and out of debt'),
  }),
  z.object({
    type: z.literal('create_position'),
    transaction_ids,
    covers,
    lender: name,
    position_type: positionTypeSchema,
  }),
  z.object({
    type: z.literal('edit_position'),
    position_id: id,
    lender: name.optional(),
    position_type: positionTypeSchema.optional(),
    status: positionStatusSchema.optional(),
  }),
  z.object({
    type: z.literal('merge_positions'),
    position_ids: z.array(id).min(2).max(100).describe('The first takes in the others'),
  }),
  z.object({ type: z.literal('exclude_position'), position_id: id }),
  z.object({ type: z.literal('exclude_document'), document_id: id }),
  z.object({ type: z.literal('exclude_account'), account_id: id }),
  z.object({ type: z.literal('exclude_transactions'), transaction_ids }),
  z.object({
    type: z.literal('fix_row'),
    transaction_id: id,
    date: calendarDateSchema.optional(),
    description: description.optional(),
    amount: amount.optional(),
    balance: money.nullable().optional().describe('The running balance printed beside it'),
  }),
  z.object({
    type: z.literal('add_row'),
    statement_id: id,
    date: calendarDateSchema,
    description,
    amount,
    page: z.int().min(1).optional(),
  }),
  z.object({ type: z.literal('remove_row'), transaction_id: id.describe('A row that the statement does not print') }),
  z.object({
    type: z.literal('fix_balances'),
    statement_id: id,
    opening_balance: money.optional(),
    closing_balance: money.optional(),
  }),
  z.object({
    type: z.literal('fix_statement'),
    statement_id: id,
    period_start: calendarDateSchema.optional(),
    period_end: calendarDateSchema.optional(),
    bank: name.optional().describe('For the whole account'),
    account_type: accountTypeSchema.optional().describe('For the whole account'),
    reverse_signs: z.boolean().optional().describe('Money in was read as money out, as when a card was misread'),
  }),
  z.object({
    type: z.literal('confirm_statement'),
    statement_id: id,
    doubts: z.array(z.string().max(5_000)).min(1).max(1_000).describe('Those of its doubts that a person has checked'),
  }),
  z.object({
    type: z.literal('edit_business'),
    name: detail,
    dba: detail,
    address: detail,
    phone: detail,
    ein: detail,
    industry: detail,
    started_on: calendarDateSchema.nullable().optional(),
  }),
  z.object({
    type: z.literal('set_owners'),
    owners: z.array(z.object({ name, ownership_percent: z.number().min(0).max(100).nullable().default(null) })).max(20),
  }),
  z.object({
    type: z.literal('set_revenue'),
    revenue: revenuePolicySchema.describe('Replaces the policy’s, here only'),
  }),
  z.object({ type: z.literal('set_form_value'), ...formCorrectionShape }).overwrite(maskFormCorrection),
]);
export type Correction = z.infer<typeof correctionSchema>;
export type CorrectionOf<Type extends Correction['type']> = Extract<Correction, { type: Type }>;

/** Corrections apply oldest first. To undo one, leave it out. */
export interface RecordedCorrection {
  id: string;
  correction: Correction;
}

export const correctionOutcomeSchema = z.object({
  id: z.string().describe('The correction’s id'),
  description: z.string().describe('What was asked, in words'),
  status: z.enum(['applied', 'partly_applied', 'lost']).describe('lost: it no longer fits anything in the Book'),
  message: z.string().nullable().describe('What could not be applied, and why'),
  position_id: z.string().optional().describe('The position that it excludes, by the id that it has now'),
});
export type CorrectionOutcome = z.infer<typeof correctionOutcomeSchema>;

const REACHES = {
  party: '. It applies to later rows of the same party too',
  amount: '. It applies to later rows of the same party and amount too',
  rows: '',
};

export function describeCorrection(correction: Correction): string {
  return describeChange(correction) + REACHES[('covers' in correction && correction.covers) || 'rows'];
}

function describeChange(correction: Correction): string {
  switch (correction.type) {
    case 'retag':
      return `Tagged ${rowsOf(correction)} as ${correction.tag.replaceAll('_', ' ')}`;
    case 'rename_counterparty':
      return `Named the counterparty of ${rowsOf(correction)} ${correction.counterparty}`;
    case 'assign_position':
      return correction.position_id
        ? `Assigned ${rowsOf(correction)} to a position`
        : `Took ${rowsOf(correction)} out of a position`;
    case 'create_position':
      return `Created a position for ${correction.lender} from ${rowsOf(correction)}`;
    case 'edit_position':
      return `Changed a position: ${changesOf(correction)}`;
    case 'merge_positions':
      return `Merged ${correction.position_ids.length} positions`;
    case 'exclude_position':
      return 'Excluded a position';
    case 'exclude_document':
      return 'Excluded a document';
    case 'exclude_account':
      return 'Excluded an account';
    case 'exclude_transactions':
      return `Excluded ${rowsOf(correction)}`;
    case 'fix_row':
      return `Fixed a row: ${changesOf(correction)}`;
    case 'add_row':
      return `Added a row: ${changesOf(correction)}`;
    case 'remove_row':
      return 'Removed a misread row';
    case 'fix_balances':
    case 'fix_statement':
      return `Fixed a statement: ${changesOf(correction)}`;
    case 'confirm_statement':
      return 'Checked a doubtful reading against the document';
    case 'edit_business':
      return `Changed the business: ${changesOf(correction)}`;
    case 'set_owners':
      return `Set the owners to ${correction.owners.map((owner) => owner.name).join(', ') || 'nobody'}`;
    case 'set_revenue':
      return 'Changed what counts as revenue';
    case 'set_form_value':
      return describeFormCorrection(correction);
  }
}

function rowsOf({ transaction_ids: { length } }: { transaction_ids: string[] }): string {
  return length === 1 ? '1 transaction' : `${length} transactions`;
}

/** `term_loan` becomes "term loan". */
function inWords(code: string): string {
  return code === 'mca' || code === 'sba' ? code.toUpperCase() : code.replaceAll('_', ' ');
}

function changesOf(correction: Correction): string {
  const shown = (key: string, value: unknown): string =>
    typeof value === 'number' && key !== 'page' ? (toCents(value) / 100).toFixed(2) : String(value ?? 'cleared');
  const changes = Object.entries(correction)
    .filter(([key, value]) => key !== 'type' && !key.endsWith('_id') && value !== undefined)
    .map(
      ([key, value]) =>
        `${key.replaceAll('_', ' ')} ${key === 'position_type' || key === 'status' ? inWords(String(value)) : shown(key, value)}`,
    );
  return changes.join(', ') || 'no change';
}
