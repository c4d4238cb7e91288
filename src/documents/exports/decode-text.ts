import iconv from 'iconv-lite';

const SAMPLE_BYTES = 4096;

/**
 * The text of a file with `\n` line ends, or null when it is binary. The bytes alone decide the encoding,
 * since exports often declare one and use another.
 */
export function decodeText(bytes: Uint8Array): string | null {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const wide = wideEncoding(buffer);
  const text = wide ? iconv.decode(buffer, wide) : decodeNarrow(buffer);
  if (isBinary(text)) return null;
  return text.replace(/\r{1,2}\n|\r/g, '\n').replace(/[^\P{Cc}\n\t]|\uFEFF/gu, '');
}

function wideEncoding(buffer: Buffer): 'utf16le' | 'utf16be' | 'utf32' | null {
  const mark = buffer.subarray(0, 4).toString('hex');
  if (mark === 'fffe0000' || mark === '0000feff') return 'utf32';
  if (mark.startsWith('fffe')) return 'utf16le';
  if (mark.startsWith('feff')) return 'utf16be';

  // Without a mark, Latin text in UTF-16 has a zero in every other byte.
  const sample = buffer.subarray(0, SAMPLE_BYTES);
  const zerosAt = (parity: number): number => sample.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  if (zerosAt(1) > sample.length / 4) return 'utf16le';
  return zerosAt(0) > sample.length / 4 ? 'utf16be' : null;
}

function decodeNarrow(buffer: Buffer): string {
  const text = buffer.toString('utf8');
  if (!text.includes('\uFFFD')) return text;
  // A name cut off in mid-character leaves UTF-8 with a few bad bytes among many good ones.
  const bad = text.match(/\uFFFD/g)?.length ?? 0;
  const good = text.match(/[\u00A0-\uFFFC]/g)?.length ?? 0;
  return good > bad ? text : iconv.decode(buffer, 'windows-1252');
}

function isBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_BYTES);
  const controls = sample.match(/[^\P{Cc}\n\r\t\f]/gu)?.length ?? 0;
  return controls > 4 + sample.length / 25;
}

/** One line of text with single spaces. */
export function tidy(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Lower case without accents, to compare against word lists. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase();
}

/** Joins the fields that describe a row, leaving out those that another already contains. */
export function joinDescription(parts: readonly (string | undefined)[]): string {
  let kept: string[] = [];
  for (const part of parts) {
    const text = tidy(part ?? '');
    if (!text || kept.some((other) => other.includes(text))) continue;
    kept = [...kept.filter((other) => !text.startsWith(other)), text];
  }
  return kept.join(' ');
}
