import { detect } from 'jschardet';

const ENCODINGS = ['utf-8', 'utf-16-le', 'utf-16-be', 'windows-1252'];

export function decodeText(bytes: ArrayBuffer): string {
  const { encoding } = detect(bytes, { detectEncodings: ENCODINGS });
  return new TextDecoder(encoding?.replace('16-', '16') ?? 'utf-8').decode(bytes);
}
