import { z } from 'zod';

/** Removes what PostgreSQL and model providers refuse: NUL and halves of surrogate pairs. */
export function cleanText(text: string): string {
  return text.replaceAll('\0', '').replace(/\p{Surrogate}/gu, '\uFFFD');
}

/**
 * For text that goes into a file or a letter. A control of direction lasts past the user's own words, and would turn
 * round the figures after them. XML cannot hold U+FFFE or U+FFFF in any form, and one keeps a workbook from opening.
 */
export function printable(text: string): string {
  return text.replace(/\p{Bidi_Control}/gu, '').replace(/[\uFFFE\uFFFF]/g, '\uFFFD');
}

export const MAX_NAME_LENGTH = 200;

/** A name that a person types. */
export const nameSchema = z.string().overwrite(cleanText).trim().min(1).max(MAX_NAME_LENGTH);

const MAX_FILE_NAME_BYTES = 200;

/** Reduces an untrusted file name to a base name that is safe on any disk, keeping its script and extension. */
export function safeFileName(name: string): string {
  const base = cleanText(name).normalize('NFC').split(/[\\/]/).at(-1) ?? '';
  const visible = base.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '').trim();
  if (/^\.*$/.test(visible)) return 'file';
  const [stem, extension] = splitExtension(visible);
  const characters = [...stem].slice(0, MAX_FILE_NAME_BYTES);
  while (Buffer.byteLength(characters.join('') + extension) > MAX_FILE_NAME_BYTES) characters.pop();
  return characters.join('') + extension;
}

/** `report.pdf`, then `report (2).pdf`, and so on. */
export function distinctFileName(name: string, taken: ReadonlySet<string>): string {
  const [stem, extension] = splitExtension(name);
  let candidate = name;
  for (let copy = 2; taken.has(candidate); copy++) candidate = `${stem} (${copy})${extension}`;
  return candidate;
}

function splitExtension(name: string): [stem: string, extension: string] {
  const extension = /(?<=.)\.[a-z0-9]{1,10}$/i.exec(name)?.[0] ?? '';
  return [name.slice(0, name.length - extension.length), extension];
}
