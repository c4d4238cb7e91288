import { PassThrough } from 'node:stream';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { acceptTunnels } from '../../src/sandbox/network/tunnels.ts';
import { Channel } from '../../src/sandbox/protocol/channel.ts';
import { listChanges, readFile } from '../../src/sandbox/protocol/files.ts';
import { runInSandbox } from '../../src/sandbox/protocol/run.ts';

function frame(id, fields, body = '') {
  const header = Buffer.alloc(12);
  const text = fields.join('\0');
  for (const [index, number] of [id, text.length, body.length].entries()) header.writeUInt32BE(number, index * 4);
  return Buffer.concat([header, Buffer.from(text + body)]);
}

/** A channel to a supervisor that says whatever the test makes it say. */
function scripted() {
  const output = new PassThrough();
  const channel = new Channel({ input: new PassThrough().resume(), output, exited: new Promise(() => {}) });
  acceptTunnels(channel, () => {});
  return { channel, say: (bytes) => output.write(bytes) };
}

const read = (channel) => readFile(channel, '/tmp/a', 4);
const list = (channel) => listChanges(channel, ['changes'], ['/tmp']);
const listing = (path, size = 1) => frame(1, ['data'], `file\0${path}\0${size}\x00420\x000\0\0`);

describe('replies from a sandbox', () => {
  afterEach(() => vi.useRealTimers());

  it('are read however they are split', async () => {
    const { channel, say } = scripted();
    const answer = read(channel);
    for (const byte of Buffer.concat([frame(1, ['data'], 'ab'), frame(1, ['data'], 'cd'), frame(1, ['ok'])]))
      say(Buffer.of(byte));
    expect(String(await answer)).toBe('abcd');
  });

  it('may list a path inside the tree', async () => {
    const { channel, say } = scripted();
    const answer = list(channel);
    say(Buffer.concat([listing('/tmp/a'), frame(1, ['ok'])]));
    expect((await answer).changes).toMatchObject([{ kind: 'file', path: '/tmp/a', size: 1, mode: 0o644 }]);
  });

  it.each([
    ['more bytes than the limit', read, frame(1, ['data'], 'abcde')],
    ['a huge frame', read, Buffer.alloc(12, 0xff)],
    ['an answer to nothing', read, frame(9, ['ok'])],
    ['an unknown error', read, frame(1, ['error', 'unavailable', 'Install this'])],
    ['a path that climbs', list, listing('/tmp/../etc/passwd')],
    ['a path elsewhere', list, listing('/tmpx/a')],
    ['a size that is no number', list, listing('/tmp/a', 'many')],
    ['a negative size', list, listing('/tmp/a', -5)],
    [
      'unasked network data',
      read,
      Buffer.concat([frame(0, ['open', 1]), ...Array(2).fill(frame(0, ['data', 1], 'x'.repeat(1e5)))]),
    ],
  ])('end it when they hold %s', async (_, ask, reply) => {
    const { channel, say } = scripted();
    const answer = ask(channel);
    say(reply);
    await expect(answer).rejects.toMatchObject({ code: 'ended' });
    expect(channel.open).toBe(false);
  });

  it('end it when they never come', async () => {
    vi.useFakeTimers();
    const answer = runInSandbox(scripted().channel, { command: 'true', timeoutSeconds: 1 }).catch((error) => error);
    await vi.advanceTimersByTimeAsync(16_000);
    expect(await answer).toMatchObject({ code: 'ended', message: expect.stringMatching(/could not be stopped/) });
  });
});
