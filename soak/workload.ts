import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { eventually } from '../tests/support/client.ts';
import { call, openChat, readReply } from '../tests/support/model.ts';
import { sample } from '../tests/support/samples.ts';

const { files, truth } = sample();

/** SOAK_SEED picks another run. The seed fixes the choices, not the moments at which they land. */
export function seededRandom(offset) {
  let state = (Number(process.env.SOAK_SEED ?? 1) * 7919 + offset) % 2147483647;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  next();
  return { next, pick: (items) => items[Math.floor(next() * items.length)] };
}

/** Uploads, re-tags and chats through whichever web node `nodes()` offers, and remembers what was acknowledged. */
export function startWorkload(nodes, model) {
  model.script('soak', [
    call('run_command', { command: 'sleep 0.3; echo done >> /tmp/marks; wc -l < /tmp/marks' }),
    ({ results }) => `Counted ${results[0]}`,
  ]);
  const acknowledged = { books: [], uploads: [], retags: [], messages: [], chats: [] };
  const attempted = new Set();
  let refused = 0;
  let running = true;

  async function upload(api) {
    const { id } = await api.post('/api/books', { name: 'Soak' });
    acknowledged.books.push(id);
    await api.upload(`/api/books/${id}/documents`, files);
    acknowledged.uploads.push(id);
  }

  async function retag(api, random) {
    const book = random.pick(acknowledged.uploads);
    if (!book) return;
    const { transactions } = (await api.get(`/api/books/${book}/data`)).parsed;
    const sale = random.pick(transactions.filter(({ tag }) => tag === 'revenue'));
    if (!sale) return;
    attempted.add(book);
    await api.patch(`/api/books/${book}/transactions/${sale.id}`, { tag: 'owner_contribution' });
    acknowledged.retags.push({ book, id: sale.id });
  }

  async function chat(api, random) {
    if (acknowledged.chats.length < 4)
      acknowledged.chats.push((await openChat(api, { book_id: acknowledged.uploads[0] })).id);
    const message = { chat: random.pick(acknowledged.chats), text: `soak ${random.next()}` };
    const signal = AbortSignal.timeout(5000);
    const response = await api.send('POST', `/api/chats/${message.chat}/messages`, { text: message.text }, { signal });
    if (response.ok) acknowledged.messages.push(message);
    await readReply(response);
  }

  async function repeat(action, index, pauseMs) {
    const random = seededRandom(index);
    while (running) {
      await action(random.pick(nodes()), random).catch(() => refused++);
      await sleep(pauseMs);
    }
  }

  const loops = [repeat(upload, 1, 2000), repeat(retag, 2, 200), repeat(chat, 3, 500)];

  return async function finishAndCheck() {
    running = false;
    await Promise.all(loops);
    const [api] = nodes();
    await checkBooks(api, acknowledged, attempted);
    await checkChats(api, acknowledged);
    const counts = Object.entries(acknowledged).map(([kind, { length }]) => `${length} ${kind}`);
    console.log(`Acknowledged and found: ${counts.join(', ')}. Refused or cut off: ${refused}.`);
    for (const kept of Object.values(acknowledged)) expect(kept.length).toBeGreaterThan(0);
  };
}

const SETTLING = { timeoutMs: 600_000 };

async function checkBooks(api, { books, uploads, retags }, retagged) {
  for (const id of books) {
    await eventually(async () => (await api.get(`/api/books/${id}`)).status !== 'processing', SETTLING);
    if (!uploads.includes(id)) continue;
    const { parsed, analytics } = await api.get(`/api/books/${id}/data`);
    expect(parsed.documents.map(({ status }) => status)).toEqual(files.map(() => 'read'));
    expect(analytics).toMatchObject(
      retagged.has(id) ? { total_deposits: truth.analytics.total_deposits } : truth.analytics,
    );
    const contributions = parsed.transactions.filter(({ tag }) => tag === 'owner_contribution').map((row) => row.id);
    expect(contributions).toEqual(
      expect.arrayContaining(retags.filter(({ book }) => book === id).map((row) => row.id)),
    );
  }
}

async function checkChats(api, { chats, messages }) {
  for (const id of chats) {
    const path = `/api/chats/${id}`;
    await eventually(async () => (await api.get(path)).status === 'idle', SETTLING);
    const stored = (await api.get(path)).messages.flatMap(({ parts }) => parts.map(({ text }) => text));
    expect(stored).toEqual(expect.arrayContaining(messages.filter(({ chat }) => chat === id).map(({ text }) => text)));
    const last = await readReply(await api.send('POST', `${path}/messages`, { text: 'soak once more' }));
    expect(last.text).toMatch(/Counted.*\d/s);
  }
}
