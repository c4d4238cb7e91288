import { afterEach, expect, it, vi } from 'vitest';
import { Slots } from '../../src/platform/slots.ts';
import { WarmSandboxes } from '../../src/sandbox/pool/warm-sandboxes.ts';

afterEach(() => vi.useRealTimers());

it('lets organisations take turns for free places, each in its own order', async () => {
  const slots = new Slots(1);
  const admitted = [];
  const ask = async (name) => {
    await slots.take(name[0], new AbortController().signal, () => {});
    admitted.push(name);
    slots.free();
  };
  await Promise.all(['a1', 'a2', 'a3', 'a4', 'b1', 'b2', 'c1'].map(ask));
  expect(admitted).toEqual(['a1', 'a2', 'b1', 'c1', 'a3', 'b2', 'a4']);
});

it('keeps few sandboxes warm, never cools one in use, and cools the rest in time', () => {
  vi.useFakeTimers();
  const warmSandboxes = new WarmSandboxes(2);
  const sandboxes = [true, false, true, true].map((busy) => ({
    busy,
    warm: false,
    setWarm(warm) {
      this.warm = warm;
    },
  }));
  const warm = () => sandboxes.map((sandbox) => sandbox.warm);
  for (const sandbox of sandboxes) warmSandboxes.warm(sandbox);
  expect(warm()).toEqual([true, false, true, false]);
  sandboxes[0].busy = false;
  vi.advanceTimersByTime(5 * 60_000);
  expect(warm()).toEqual([false, false, true, false]);
});
