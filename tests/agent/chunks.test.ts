import { readUIMessageStream } from 'ai';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cutMiddle } from '../../src/agent/cut.ts';
import { ChunkWriter } from '../../src/agent/reply/chunks.ts';

const look = { title: 'Run', toolMetadata: { icon: 'tool' } };

/** The events of a reply with these steps, each with the parts as they stand after it. */
function eventsOf(steps) {
  const parts = [];
  const events = [];
  const set = (at, part, event = { at, part }) => {
    parts[at] = part;
    events.push({ ...event, parts: [...parts] });
  };
  for (const pieces of steps) {
    const at = parts.length + 1;
    set(at - 1, { type: 'step-start' });
    set(at, { type: 'text', text: '', state: 'streaming' });
    for (const text of pieces)
      set(at, { ...parts[at], text: parts[at].text + text }, { at, offset: parts[at].text.length, text });
    const tool = { type: 'tool-run', toolCallId: `call_${at}`, ...look };
    set(at + 1, { ...tool, state: 'input-streaming' });
    set(at + 1, { ...tool, state: 'input-available', input: { at } });
    set(at, { ...parts[at], state: 'done' });
    set(at + 1, { ...tool, state: 'output-available', input: { at }, output: pieces });
  }
  return events;
}

test('whichever live events are lost or repeated, a reader ends with the stored reply', async () => {
  const steps = fc.array(fc.array(fc.string({ minLength: 1, unit: 'grapheme' }), { maxLength: 4 }), {
    minLength: 1,
    maxLength: 3,
  });
  const fates = fc.infiniteStream(fc.constantFrom('sent', 'sent', 'lost', 'twice', 'look behind', 'look ahead'));
  const property = fc.asyncProperty(steps, fates, async (pieces, fate) => {
    const events = eventsOf(pieces);
    const stored = events.at(-1).parts;
    const writer = new ChunkWriter();
    const chunks = [];
    const take = ({ at, part, offset, text }) =>
      chunks.push(...(part ? writer.part(at, part) : writer.delta(at, offset, text)));
    const lookAt = (parts) => {
      for (let at = writer.firstOpen; at < parts.length; at++) take({ at, part: parts[at] });
    };
    for (const [index, event] of events.entries()) {
      const next = fate.next().value;
      if (next !== 'lost') take(event);
      if (next === 'twice') take(event);
      if (next.startsWith('look')) lookAt(events[index + (next === 'look ahead' ? 2 : -2)]?.parts ?? []);
    }
    lookAt(stored);

    let message;
    for await (message of readUIMessageStream({ stream: ReadableStream.from(chunks), terminateOnError: true }));
    expect(message.parts).toMatchObject(stored);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('cutting a text never splits a character', () => {
  const property = fc.property(fc.string({ unit: 'grapheme', maxLength: 40 }), fc.nat(30), (text, length) => {
    expect(cutMiddle(text, length).isWellFormed()).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});
