import { UnreadableFile } from './facts/facts.ts';

const MEGABYTE = 1024 * 1024;

/** Each is far above real use. A file past one is refused before the costly work starts. */
export const LIMITS = {
  fileBytes: 200 * MEGABYTE,
  pages: 2_000,
  /** Pages of one file that need OCR. */
  scannedPages: 500,
  /** Of one picture. */
  pixels: 120_000_000,
  /** Transactions in one file. */
  rows: 500_000,
  /** Of one financial report. */
  reportLines: 5_000,
  /** What one ZIP, email or workbook expands to, with the archives inside it. */
  archiveBytes: 500 * MEGABYTE,
  archiveFiles: 1_000,
  archiveDepth: 3,
  /** Of one email as it is saved. */
  messageBytes: 100 * MEGABYTE,
  /** An email, and those forwarded inside it as attachments. */
  messageDepth: 5,
} as const;

type Limit = keyof typeof LIMITS;

const count = (value: number): string => value.toLocaleString('en-US');
const megabytes = (bytes: number): string => `${count(Math.ceil(bytes / MEGABYTE))} MB`;
const megapixels = (pixels: number): string => `${count(Math.ceil(pixels / 1e6))} megapixels`;
const SPLIT = 'Split it and add the parts.';

const REFUSALS: Record<Limit, (found: number, limit: number) => string> = {
  fileBytes: (found, limit) => `This file is ${megabytes(found)}, and the limit is ${megabytes(limit)}. ${SPLIT}`,
  pages: (found, limit) => `This file has ${count(found)} pages, and the limit is ${count(limit)}. ${SPLIT}`,
  scannedPages: (_found, limit) => `This file has more than the limit of ${count(limit)} scanned pages. ${SPLIT}`,
  pixels: (found, limit) =>
    `This picture has ${megapixels(found)}, and the limit is ${megapixels(limit)}. Save it at a lower resolution.`,
  rows: (found, limit) => `This file has ${count(found)} transactions, and the limit is ${count(limit)}. ${SPLIT}`,
  reportLines: (found, limit) =>
    `This report has ${count(found)} lines, and the limit is ${count(limit)}. Ask for its summary instead.`,
  archiveBytes: (_found, limit) => `This file expands to more than the limit of ${megabytes(limit)}. ${SPLIT}`,
  archiveFiles: (_found, limit) => `This archive holds more than the limit of ${count(limit)} files. ${SPLIT}`,
  archiveDepth: (_found, limit) =>
    `This archive is nested more than ${limit} deep. Unzip it and add the files themselves.`,
  messageBytes: (found, limit) =>
    `This email is ${megabytes(found)}, and the limit is ${megabytes(limit)}. Add its attachments themselves.`,
  messageDepth: (_found, limit) =>
    `This email has others nested more than ${limit} deep. Add the innermost, or its attachments themselves.`,
};

export function enforceLimit(limit: Limit, found: number): void {
  if (found > LIMITS[limit]) throw new UnreadableFile(REFUSALS[limit](found, LIMITS[limit]));
}

/** For a file that is not read to its end once it has too many. */
export function refuseTooManyRows(count: number): void {
  if (count <= LIMITS.rows) return;
  const limit = LIMITS.rows.toLocaleString('en-US');
  throw new UnreadableFile(`This export has more than ${limit} rows. Export a shorter period and add it again.`);
}
