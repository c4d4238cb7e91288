import { z } from 'zod';
import { letterEditSchema, newLetterSchema } from '../../../deals/letters/schemas.ts';
import { newStipSchema } from '../../../deals/stips/stips.ts';
import { AppError } from '../../../platform/errors.ts';
import { offerTermsSchema } from '../../../underwriting/pricing/terms.ts';
import { defineProposalTool, reasonSchema } from './proposal-tool.ts';

export const proposeAnswers = defineProposalTool({
  name: 'propose_answers',
  label: 'Propose answers',
  description: 'Proposes answers to the Book’s open questions, where the evidence settles them.',
  input: z.object({
    reason: reasonSchema,
    answers: z
      .array(z.object({ question_id: z.string(), answer: z.enum(['yes', 'no']) }))
      .min(1)
      .max(20),
  }),
  changeOf({ answers }, { data }) {
    const corrections = answers.flatMap(({ question_id, answer }) => {
      const [yes, no] = data.analytics.questions.find(({ id }) => id === question_id)?.answers ?? [];
      if (!yes || !no) throw new AppError('invalid_input', `The Book has no open question ${question_id}.`);
      return (answer === 'yes' ? yes : no).corrections;
    });
    return { kind: 'corrections', corrections };
  },
});

export const proposeOffer = defineProposalTool({
  name: 'propose_offer',
  label: 'Propose offer',
  description: 'Proposes saving an offer, with the terms of calculate_offer and a reason for the user.',
  describedElsewhere: true,
  input: offerTermsSchema.safeExtend({ reason: reasonSchema }),
  changeOf: ({ reason: _, ...offer }) => ({ kind: 'offer', offer }),
});

export const proposeStips = defineProposalTool({
  name: 'propose_stips',
  label: 'Propose stips',
  description: 'Proposes things to ask for before funding.',
  input: z.object({ reason: reasonSchema, stips: z.array(newStipSchema.shape.text).min(1).max(20) }),
  changeOf: ({ stips }) => ({ kind: 'stips', stips }),
});

export const proposeLetter = defineProposalTool({
  name: 'propose_letter',
  label: 'Propose letter',
  description: 'Proposes a draft letter to the broker. Without a body it takes the house template, as a decline must.',
  input: z.object({
    reason: reasonSchema,
    kind: z.enum(newLetterSchema.shape.kind.options),
    ...letterEditSchema.pick({ subject: true, body: true }).shape,
    offer_id: newLetterSchema.shape.offer_id,
  }),
  changeOf: ({ reason: _, ...letter }) => ({ kind: 'letter', letter }),
});
