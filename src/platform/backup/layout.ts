import { join } from 'node:path';
import { z } from 'zod';

/** Written last, so a folder that has one is a whole backup. */
export const manifestSchema = z.object({
  format: z.literal(1),
  version: z.string(),
  created_at: z.string(),
  migrations: z.array(z.string()),
  /** In an order in which they can be filled. */
  tables: z.array(z.object({ name: z.string().regex(/^\w+$/), rows: z.int() })),
  files: z.int(),
});
export type Manifest = z.infer<typeof manifestSchema>;

export function layoutOf(folder: string): {
  manifest: string;
  secret: string;
  blobs: string;
  tables: string;
  table(name: string): string;
} {
  return {
    manifest: join(folder, 'manifest.json'),
    secret: join(folder, 'secret.key'),
    blobs: join(folder, 'blobs'),
    tables: join(folder, 'tables'),
    table: (name) => join(folder, 'tables', `${name}.jsonl`),
  };
}
