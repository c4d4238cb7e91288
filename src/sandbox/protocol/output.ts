import { cleanText } from '../../platform/text.ts';
import type { Output } from '../sandbox.ts';

/** Keeps both ends of a stream of any length. */
export class OutputBuffer {
  readonly #keepBytes: number;
  #head: Buffer = Buffer.alloc(0);
  #tail: Buffer = Buffer.alloc(0);
  #totalBytes = 0;

  constructor(keepBytes: number) {
    this.#keepBytes = keepBytes;
  }

  add(chunk: Buffer): void {
    this.#totalBytes += chunk.length;
    const room = this.#keepBytes - this.#head.length;
    if (room > 0) this.#head = Buffer.concat([this.#head, chunk.subarray(0, room)]);
    this.#tail = Buffer.concat([this.#tail, chunk.subarray(-this.#keepBytes)]).subarray(-this.#keepBytes);
  }

  /** `path` is the file in which the supervisor kept the whole stream, if it could. */
  finish(path: string | null): Output {
    if (this.#totalBytes <= this.#keepBytes) return { text: cleanText(this.#head.toString()), path: null };
    const half = Math.floor(this.#keepBytes / 2);
    const head = this.#head.subarray(0, characterStart(this.#head, half, -1));
    const tail = this.#tail.subarray(characterStart(this.#tail, this.#tail.length - half, 1));
    const missing = (this.#totalBytes - head.length - tail.length).toLocaleString('en-US');
    const note = `[${missing} bytes cut here.${path ? ` The whole output is in ${path}` : ''}]`;
    return { text: cleanText(`${head}\n${note}\n${tail}`), path };
  }
}

/** Steps off the continuation bytes of a UTF-8 character, of which there are at most three. */
function characterStart(bytes: Buffer, from: number, step: 1 | -1): number {
  let index = from;
  while (Math.abs(index - from) < 3 && ((bytes[index] ?? 0) & 0xc0) === 0x80) index += step;
  return index;
}
