import iconv from 'iconv-lite';
import { chardet } from 'jschardet';

/** A page of figures has too few letters to tell one old code page from another, so only the usual one is offered. */
const ENCODINGS = ['ascii', 'utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'utf-32', 'windows-1252'];

const SAMPLE_LENGTH = 4096;

export function encodingOf(bytes: Uint8Array, others: readonly string[] = []): string {
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: [...ENCODINGS, ...others],
    maxBytes: bytes.length || 1,
  });
  return encoding?.replace('UTF-8-SIG', 'utf-8') ?? 'utf-8';
}

/** The text of a file, with `\n` line ends and no other control characters but tabs. Null when it is binary. */
export function decodeText(bytes: Uint8Array): string | null {
  const text = iconv.decode(bytes, encodingOf(bytes));
  // Banks frame and pad their files with a few control characters.
  const start = text.slice(0, SAMPLE_LENGTH).replace(/\n\0+$/, '');
  if ((start.match(/[^\P{Cc}\s]/gu)?.length ?? 0) > 4 + start.length / 25) return null;
  return text.replace(/\r{1,2}\n|\r/g, '\n').replace(/[^\P{Cc}\n\t]|\uFEFF/gu, '');
}
