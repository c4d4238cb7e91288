import { Duplex } from 'node:stream';
import type { Channel } from '../protocol/channel.ts';

const MAX_TUNNELS = 64;

/** A connection to the sandbox's proxy port, carried over the channel. See guest/supervisor/tunnels.py. */
class Tunnel extends Duplex {
  readonly #channel: Channel;
  readonly #number: string;
  #onWritten: (() => void) | undefined;
  #awaitingData = true;

  constructor(channel: Channel, number: string) {
    super();
    this.#channel = channel;
    this.#number = number;
  }

  receive(kind: string | undefined, body: Buffer): void {
    if (kind === 'more') {
      const onWritten = this.#onWritten;
      this.#onWritten = undefined;
      onWritten?.();
    } else if (kind === 'broken') {
      this.destroy();
    } else {
      if (!this.#awaitingData) throw new RangeError('Data that was not asked for');
      this.#awaitingData = false;
      this.push(kind === 'data' ? body : null);
    }
  }

  override _read(): void {
    if (this.#awaitingData) return;
    this.#awaitingData = true;
    this.#channel.notify(['tunnel', 'more', this.#number]);
  }

  override _writev(chunks: { chunk: Buffer }[], done: () => void): void {
    const body = Buffer.concat(chunks.map(({ chunk }) => chunk));
    if (body.length === 0) {
      done();
      return;
    }
    this.#onWritten = done;
    this.#channel.notify(['tunnel', 'data', this.#number], body);
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#channel.notify(['tunnel', 'close', this.#number]);
    done(error);
  }
}

export function acceptTunnels(channel: Channel, accept: (connection: Duplex) => void): void {
  const tunnels = new Map<string, Tunnel>();
  channel.onEvent = ({ fields: [kind, number = ''], body }) => {
    if (kind !== 'open') {
      tunnels.get(number)?.receive(kind, body);
    } else if (tunnels.size >= MAX_TUNNELS || tunnels.has(number)) {
      channel.notify(['tunnel', 'close', number]);
    } else {
      const tunnel = new Tunnel(channel, number).on('close', () => tunnels.delete(number));
      tunnels.set(number, tunnel);
      accept(tunnel);
    }
  };
}
