import { z } from 'zod';
import { positionStatusSchema, positionTypeSchema, tagSchema } from '../../../underwriting/book-data.ts';
import { correctionSchema } from '../../../underwriting/corrections.ts';
import { defineProposalTool, reasonSchema } from './proposal-tool.ts';

const ids = z.array(z.string());

// One flat object, which every provider and small model can follow. It is then checked as the correction it names.
const proposedSchema = z
  .object({
    type: z
      .enum([
        'retag',
        'rename_counterparty',
        'assign_position',
        'create_position',
        'edit_position',
        'merge_positions',
        'exclude_position',
        'exclude_transactions',
        'exclude_document',
      ])
      .describe(
        'retag: transaction_ids, tag. rename_counterparty: transaction_ids, counterparty. assign_position: transaction_ids, position_id (leave it out to take the rows out of debt). create_position: transaction_ids, lender, position_type. edit_position: position_id and any of lender, position_type, status. merge_positions: position_ids. exclude_position: position_id. exclude_transactions: transaction_ids. exclude_document: document_id',
      ),
    transaction_ids: ids.optional(),
    tag: z.enum(tagSchema.options).optional(),
    counterparty: z.string().optional(),
    position_id: z.string().nullish(),
    position_ids: ids.optional(),
    document_id: z.string().optional(),
    lender: z.string().optional(),
    position_type: z.enum(positionTypeSchema.options).optional(),
    status: z.enum(positionStatusSchema.options).optional(),
  })
  .transform((proposed): unknown => ({ position_id: null, ...proposed }))
  .pipe(correctionSchema);

export const proposeCorrections = defineProposalTool({
  name: 'propose_corrections',
  label: 'Propose corrections',
  description:
    'Proposes re-tags, changes to debt positions, or leaving rows or a file out. They are accepted together, so put unrelated ones in separate calls.',
  input: z.object({ reason: reasonSchema, corrections: z.array(proposedSchema).min(1).max(20) }),
  changeOf: ({ corrections }) => ({ kind: 'corrections', corrections }),
});
