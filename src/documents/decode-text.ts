import iconv from 'iconv-lite';
import { chardet } from 'jschardet';

/** A page of figures has too few letters to tell one old code page from another, so only the usual one is offered. */
const ENCODINGS = ['ascii', 'utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'utf-32', 'windows-1252'];

/** Null for binary content. */
export function encodingOf(bytes: Uint8Array, others: readonly string[] = []): string | null {
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: [...ENCODINGS, ...others],
    maxBytes: bytes.length || 1,
  });
  return encoding?.replace('UTF-8-SIG', 'utf-8') ?? null;
}

/** The text of a file, with `\n` line ends and no other control characters but tabs. Null when it is binary. */
export function decodeText(bytes: Uint8Array): string | null {
  const encoding = encodingOf(bytes);
  const text = encoding && iconv.decode(bytes, encoding);
  return text?.replace(/\r{1,2}\n|\r/g, '\n').replace(/[^\P{Cc}\n\t]|\uFEFF/gu, '') ?? null;
}
