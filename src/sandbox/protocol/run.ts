import { randomBytes } from 'node:crypto';
import { StringDecoder } from 'node:string_decoder';
import { z } from 'zod';
import { MEGABYTE } from '../../platform/memory.ts';
import { cleanText } from '../../platform/text.ts';
import { SECOND } from '../../platform/time.ts';
import { absolutePath } from '../layout.ts';
import { MAX_OUTPUT_BYTES } from '../options.ts';
import type { RunEnding, RunRequest, RunResult } from '../sandbox.ts';
import { SandboxError } from '../sandbox-error.ts';
import type { Channel, Frame } from './channel.ts';
import { OutputBuffer } from './output.ts';

const DEFAULT_KEEP_BYTES = 16_000;
const STREAMED_BYTES = MEGABYTE;
/** A supervisor that has not ended a command by then is ended itself, with everything in its sandbox. */
const GRACE_MS = 15 * SECOND;

const flag = z.enum(['0', '1']).transform((text) => text === '1');
const answerSchema = z.tuple([
  z.coerce.number<string>().int().min(0).max(255),
  z.enum(['exited', 'timed_out', 'aborted', 'output_limit', 'memory_limit', 'disk_limit', 'process_limit']),
  flag,
  flag,
]);

export async function runInSandbox(channel: Channel, request: RunRequest): Promise<RunResult> {
  const { keepBytes = DEFAULT_KEEP_BYTES, signal } = request;
  const buffers = { stdout: new OutputBuffer(keepBytes), stderr: new OutputBuffer(keepBytes) };
  if (signal?.aborted) {
    return {
      exitCode: 137,
      ending: 'aborted',
      stdout: buffers.stdout.finish(null),
      stderr: buffers.stderr.finish(null),
    };
  }
  const decoders = { stdout: new StringDecoder(), stderr: new StringDecoder() };
  const logPrefix = `/tmp/command-output/${randomBytes(4).toString('hex')}`;
  const [language, source] = 'python' in request ? ['python', request.python] : ['bash', request.command];
  let printedBytes = 0;
  let grace: NodeJS.Timeout | undefined;

  function stop(ending: RunEnding): void {
    if (grace) return;
    grace = setTimeout(() => channel.close('The command could not be stopped, so its sandbox was ended.'), GRACE_MS);
    channel.notify(['stop', id, ending]);
  }

  function onFrame({ fields: [stream], body }: Frame): void {
    if (stream !== 'stdout' && stream !== 'stderr') throw new TypeError('Not a stream');
    buffers[stream].add(body);
    if (printedBytes < STREAMED_BYTES) request.onOutput?.(cleanText(decoders[stream].write(body)), stream);
    printedBytes += body.length;
    if (printedBytes > MAX_OUTPUT_BYTES) stop('output_limit');
  }

  const timeoutMs = request.timeoutSeconds * SECOND;
  const fields = ['run', language, absolutePath(request.cwd ?? '/tmp'), keepBytes, logPrefix];
  const { id, answer } = channel.begin(fields, {
    body: Buffer.from(source),
    onFrame,
    patienceMs: timeoutMs + 2 * GRACE_MS,
  });
  const deadline = setTimeout(stop, timeoutMs, 'timed_out');
  const onAbort = (): void => stop('aborted');
  signal?.addEventListener('abort', onAbort);
  try {
    const parsed = answerSchema.safeParse(await answer);
    if (!parsed.success) throw new SandboxError('refused', 'The sandbox did not say how the command ended.');
    const [exitCode, ending, stdoutLogged, stderrLogged] = parsed.data;
    return {
      exitCode,
      ending,
      stdout: buffers.stdout.finish(stdoutLogged ? `${logPrefix}.stdout.txt` : null),
      stderr: buffers.stderr.finish(stderrLogged ? `${logPrefix}.stderr.txt` : null),
    };
  } finally {
    clearTimeout(deadline);
    clearTimeout(grace);
    signal?.removeEventListener('abort', onAbort);
  }
}
