import { z } from 'zod';
import { MEGABYTE } from '../../platform/memory.ts';
import { cleanText } from '../../platform/text.ts';
import { MINUTE } from '../../platform/time.ts';
import type { Machine } from '../backends/backend.ts';
import { SandboxError } from '../sandbox-error.ts';

export type Field = string | number;

/** On the wire: a request's id, the lengths of the next two parts, NUL-separated fields, and a body. */
export interface Frame {
  fields: string[];
  body: Buffer;
}

export interface CallOptions {
  body?: Uint8Array;
  /** Hears the frames that come before the answer. If it throws, the sandbox is taken to be lying and is ended. */
  onFrame?(frame: Frame): void;
  /** How long the answer may take before the sandbox is ended. */
  patienceMs?: number;
}

interface Call extends CallOptions {
  resolve(fields: string[]): void;
  reject(error: SandboxError): void;
  timer: NodeJS.Timeout;
}

const HEADER_BYTES = 12;
const MAX_FRAME_BYTES = MEGABYTE;
const MAX_MESSAGE_LENGTH = 1000;
const refusalSchema = z.tuple([z.enum(['not_found', 'not_a_file', 'too_large', 'refused']), z.string()]);

/** Requests to a supervisor. Its replies come from inside the sandbox, so each is bounded and checked. */
export class Channel {
  /** Hears frames that answer no request. */
  onEvent: (frame: Frame) => void = () => undefined;
  /** Resolves when the channel is no longer usable, for whatever reason. */
  readonly closed: Promise<void>;

  readonly #input: Machine['input'];
  readonly #calls = new Map<number, Call>();
  #lastId = 0;
  #unread: Buffer = Buffer.alloc(0);
  #failure: SandboxError | null = null;
  #markClosed: () => void = () => undefined;

  constructor({ input, output, exited }: Pick<Machine, 'input' | 'output' | 'exited'>) {
    this.#input = input;
    this.closed = new Promise((resolve) => {
      this.#markClosed = resolve;
    });
    // A broken pipe is followed by the exit, which says more.
    input.on('error', () => undefined);
    output.on('data', (chunk: Buffer) => this.#receive(chunk));
    void exited.then((stderr) => this.close(`The sandbox ended unexpectedly. ${cleanText(stderr)}`.trim()));
  }

  get open(): boolean {
    return this.#failure === null;
  }

  call(fields: Field[], options: CallOptions = {}): Promise<string[]> {
    return this.begin(fields, options).answer;
  }

  /** For a request that a later one must name. */
  begin(fields: Field[], options: CallOptions): { id: number; answer: Promise<string[]> } {
    const id = ++this.#lastId;
    const answer = new Promise<string[]>((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      const giveUp = (): void => this.close('The sandbox stopped answering and was ended.');
      this.#calls.set(id, { ...options, resolve, reject, timer: setTimeout(giveUp, options.patienceMs ?? 2 * MINUTE) });
      this.#write(id, fields, options.body);
    });
    return { id, answer };
  }

  /** A request that gets no answer. */
  notify(fields: Field[], body?: Uint8Array): void {
    if (this.open) this.#write(0, fields, body);
  }

  close(reason: string): void {
    this.#failure ??= new SandboxError('ended', reason);
    for (const call of this.#calls.values()) {
      clearTimeout(call.timer);
      call.reject(this.#failure);
    }
    this.#calls.clear();
    this.#markClosed();
  }

  #write(id: number, fields: Field[], body: Uint8Array | undefined): void {
    const head = Buffer.from(' '.repeat(HEADER_BYTES) + fields.join('\0'));
    head.writeUInt32BE(id, 0);
    head.writeUInt32BE(head.length - HEADER_BYTES, 4);
    head.writeUInt32BE(body?.length ?? 0, 8);
    this.#input.cork();
    this.#input.write(head);
    if (body?.length) this.#input.write(body);
    this.#input.uncork();
  }

  #receive(chunk: Buffer): void {
    if (!this.open) return;
    this.#unread = this.#unread.length > 0 ? Buffer.concat([this.#unread, chunk]) : chunk;
    try {
      while (this.open && this.#takeFrame());
    } catch {
      this.close('The sandbox sent an invalid reply, and was ended.');
    }
  }

  #takeFrame(): boolean {
    const unread = this.#unread;
    if (unread.length < HEADER_BYTES) return false;
    const bodyStart = HEADER_BYTES + unread.readUInt32BE(4);
    const end = bodyStart + unread.readUInt32BE(8);
    if (end > MAX_FRAME_BYTES) throw new RangeError('The frame is too large');
    if (unread.length < end) return false;
    this.#unread = unread.subarray(end);
    const fields = unread.toString('utf8', HEADER_BYTES, bodyStart).split('\0');
    this.#dispatch(unread.readUInt32BE(0), { fields, body: unread.subarray(bodyStart, end) });
    return true;
  }

  #dispatch(id: number, frame: Frame): void {
    if (id === 0) {
      this.onEvent(frame);
      return;
    }
    const call = this.#calls.get(id);
    if (!call) throw new RangeError('Nothing was asked under this id');
    const [kind, ...rest] = frame.fields;
    if (kind === 'ok') call.resolve(rest);
    else if (kind === 'error') call.reject(refusal(rest));
    else {
      call.onFrame?.(frame);
      return;
    }
    clearTimeout(call.timer);
    this.#calls.delete(id);
  }
}

function refusal(fields: string[]): SandboxError {
  const [code, message] = refusalSchema.parse(fields);
  return new SandboxError(code, cleanText(message.slice(0, MAX_MESSAGE_LENGTH)));
}
