import { setImmediate as letOthersRun } from 'node:timers/promises';

const CHUNK_CHARACTERS = 128 * 1024;

/** Text that is made only as fast as it is read, and a little at a time, so that other requests are answered meanwhile. */
export function textStream(pieces: Iterable<string>): ReadableStream<Uint8Array> {
  const iterator = pieces[Symbol.iterator]();
  return new ReadableStream({
    async pull(controller) {
      await letOthersRun();
      let text = '';
      let next = iterator.next();
      for (; !next.done; next = iterator.next()) {
        text += next.value;
        if (text.length >= CHUNK_CHARACTERS) break;
      }
      controller.enqueue(Buffer.from(text));
      if (next.done) controller.close();
    },
  });
}
