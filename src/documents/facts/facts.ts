import { z } from 'zod';
import { DOCUMENT_KINDS } from './document-kinds.ts';
import { financialReportFactsSchema } from './financial-facts.ts';
import { applicationFactsSchema, creditReportFactsSchema, taxReturnFactsSchema } from './form-facts.ts';
import { messageFactsSchema } from './message-facts.ts';
import { READER_VERSION } from './reader-version.ts';
import { fileInspectionSchema } from './signals.ts';
import { boxSchema } from './source.ts';
import { statementFactsSchema } from './statement-facts.ts';

export const documentKindSchema = z.enum(DOCUMENT_KINDS);
export type DocumentKind = z.infer<typeof documentKindSchema>;

export const documentStatusSchema = z
  .enum(['read', 'needs_review', 'stored', 'failed'])
  .describe('needs_review: a gap in the arithmetic or a doubt about the reading. stored: kept, with nothing to read');
export type DocumentStatus = z.infer<typeof documentStatusSchema>;

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** What a person can tell the reader that the file does not. */
export const readOptionsSchema = z.object({
  password: z.string().optional(),
  /** From the email that it came in. They are tried if it is locked. */
  offered_passwords: z.array(z.string()).optional(),
  kind: documentKindSchema.optional(),
  date_order: z.enum(['day_first', 'month_first']).optional(),
});
export type ReadOptions = z.infer<typeof readOptionsSchema>;

export interface ReadHooks {
  /** Counts pages. */
  progress?(done: number, total: number): void;
  /** Is told, line by line, why the file was read as it was. */
  explain?(line: string): void;
}

/** All that was read from one file. It is stored as JSON: later fields must be optional or have defaults. */
export const documentFactsSchema = z.object({
  kind: documentKindSchema,
  /** Found by content: pdf, image, csv, xlsx, ofx and so on. */
  format: z.string(),
  status: documentStatusSchema,
  /** Why the status is not `read`, and the next step. */
  message: z.string().nullable(),
  /** The read option that would settle it. */
  needs: z.enum(['password', 'date_order', 'kind']).nullable(),
  pages: z.array(
    z.object({
      width: z.number(),
      height: z.number(),
      kind: documentKindSchema,
      scanned: z.boolean(),
      /** It may hold transactions, and none could be read. */
      unread: z.boolean().optional(),
      masks: z.array(boxSchema).optional().describe('Social security numbers, which the page’s picture covers'),
    }),
  ),
  statements: z.array(statementFactsSchema),
  tax_returns: z.array(taxReturnFactsSchema),
  credit_reports: z.array(creditReportFactsSchema),
  applications: z.array(applicationFactsSchema),
  financial_reports: z.array(financialReportFactsSchema).optional(),
  email: messageFactsSchema.optional(),
  inspection: fileInspectionSchema.nullable(),
  reader_version: z.int().optional(),
});
export type DocumentFacts = z.infer<typeof documentFactsSchema>;

export function emptyFacts(format: string, status: DocumentStatus, message: string | null): DocumentFacts {
  return {
    kind: 'other',
    format,
    status,
    message,
    needs: null,
    pages: [],
    statements: [],
    tax_returns: [],
    credit_reports: [],
    applications: [],
    inspection: null,
    reader_version: READER_VERSION,
  };
}

/** A fault in the file, not in the reader. Its message names the cause and the next step. */
export class UnreadableFile extends Error {
  readonly needs: DocumentFacts['needs'];

  constructor(message: string, needs: DocumentFacts['needs'] = null) {
    super(message);
    this.needs = needs;
  }
}

export function failedFacts(format: string, fault: UnreadableFile): DocumentFacts {
  return { ...emptyFacts(format, 'failed', fault.message), needs: fault.needs };
}

/** Whatever goes wrong while reading one file is reported on that file, and stops nothing else. */
export function asUnreadable(error: unknown): UnreadableFile {
  if (error instanceof UnreadableFile) return error;
  const cause = error instanceof Error ? error.message : String(error);
  return new UnreadableFile(`The reader stopped on this file (${cause}). It may be damaged: ask for a new copy.`);
}
