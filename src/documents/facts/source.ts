import { z } from 'zod';

export const boxSchema = z
  .tuple([z.number(), z.number(), z.number(), z.number()])
  .describe('[left, top, right, bottom] in points, from the top left corner of the page as it is displayed');
export type Box = z.infer<typeof boxSchema>;

/** Where in a file a fact is printed: a page and box, or the row of an export. */
export const placeSchema = z.object({
  page: z.int().optional().describe('Counted from 1'),
  box: boxSchema.optional(),
  sheet: z.string().optional().describe('Of a workbook'),
  row: z.int().optional().describe('Line or record of an export, counted from 1'),
});
export type Place = z.infer<typeof placeSchema>;

export const sourceSchema = z.object({ document_id: z.string(), ...placeSchema.shape });
export type Source = z.infer<typeof sourceSchema>;

export function unionOfBoxes(boxes: Iterable<Box>): Box {
  const union: Box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [left, top, right, bottom] of boxes) {
    union[0] = Math.min(union[0], left);
    union[1] = Math.min(union[1], top);
    union[2] = Math.max(union[2], right);
    union[3] = Math.max(union[3], bottom);
  }
  return union;
}
