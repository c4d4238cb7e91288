import { z } from 'zod';
import type { Setting } from '../../platform/settings.ts';

const sentence = z.string().trim().max(300).default('');

/** What the offer sheet cannot compute. Where one is empty, the sheet refers to the agreement. */
export const conditionsSchema = z.object({
  prepayment: sentence.describe('Any discount or fee for paying early'),
  avoidable_fees: sentence.describe('Such as for a late or returned payment'),
  collateral: sentence.describe('Any security interest or guarantee'),
});

/** Each offer keeps them as they stood when it was saved. */
export const conditionSettings: Setting<typeof conditionsSchema> = {
  name: 'offer_conditions',
  schema: conditionsSchema,
};
