import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { mergeTexts } from '../../src/workspaces/merge.ts';
import { openChat, startModel } from '../support/model.ts';
import { startTestServer } from '../support/server.ts';
import { newWorkspace, sh } from './support.ts';

let model;
let server;
let turns = 0;

beforeAll(async () => {
  model = await startModel();
  server = await startTestServer(model.env);
});
afterAll(() => Promise.all([server.close(), model.close()]));

// Few names and contents, so that edits collide: files become folders, and changes are undone.
const path = fc
  .array(fc.constantFrom('a', 'b c', 'é', '貸.txt'), { minLength: 1, maxLength: 3 })
  .map((names) => names.join('/'));
const content = fc.constantFrom('', 'one', 'two', 'six');
const quoted = path.map((each) => `'${each}'`);
const command = fc.oneof(
  fc.tuple(quoted, content).map(([to, text]) => `mkdir -p "$(dirname ${to})"; printf '${text}' > ${to}`),
  fc.tuple(quoted, content).map(([to, text]) => `rm -rf ${to}; printf '${text}' > ${to}`),
  quoted.map((to) => `rm -f ${to}; mkdir -p ${to}`),
  quoted.map((to) => `rm -rf ${to}`),
  fc.tuple(fc.constantFrom('mv', 'cp -rp'), quoted, quoted).map((words) => words.join(' ')),
  fc.constant('find . -type f -exec touch {} +'),
  // The same size and time, but other bytes.
  fc.constant(
    `find . -type f -exec sh -c 'touch -r "$0" /tmp/t; t=$(tr oe eo < "$0"); printf %s "$t" > "$0"; touch -r /tmp/t "$0"' {} \\;`,
  ),
);
const round = fc.record({
  calls: fc.array(fc.array(command, { minLength: 2, maxLength: 6 }), { minLength: 1, maxLength: 2 }),
  action: fc.constantFrom('keep', 'commit', 'discard'),
  chosen: fc.subarray(['a', 'b c', 'é', '貸.txt']),
});

const LIST = `find . -mindepth 1 -type d -printf '%P=/\\n' -o -printf '%P=' -exec cat {} \\; -printf '\\n'`;

/** Contents by path as the sandbox's own tools list them, with `/` for a folder. */
async function play(chat, calls) {
  const words = `turn ${++turns}.`;
  model.script(words, [...calls.map((commands) => sh(commands.join('\n'))), sh(LIST), 'Done.']);
  const { stdout } = (await chat.say(words)).tools.at(-1).output;
  return new Map(
    stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => line.split('=')),
  );
}

function trueDifference(before, after) {
  const paths = [...new Set([...before.keys(), ...after.keys()])];
  const fileIn = (tree, each) => (tree.get(each) === '/' ? undefined : tree.get(each));
  return paths.flatMap((each) => {
    const [old, now] = [fileIn(before, each), fileIn(after, each)];
    const changes = old === now ? [] : [old === undefined ? 'added' : now === undefined ? 'deleted' : 'modified'];
    const isEmpty = !paths.some((other) => other.startsWith(`${each}/`));
    const [was, is] = [before.get(each) === '/', after.get(each) === '/'];
    if (isEmpty && was !== is) changes.push(is ? 'added' : 'deleted');
    return changes.map((change) => `${change} ${each}`);
  });
}

async function treeOf(checkout, query = '') {
  const { entries } = await checkout.get(`/files${query}`);
  return new Map(
    await Promise.all(
      entries.map(async (entry) => [
        entry.path,
        entry.kind === 'folder' ? '/' : await checkout.read(entry.path, query),
      ]),
    ),
  );
}

/** `tree`, with what lies under these top-level names taken from `other`. */
function grafted(tree, other, names) {
  const isNamed = ([each]) => names.includes(each.split('/')[0]);
  return new Map([...[...tree].filter((entry) => !isNamed(entry)), ...[...other].filter(isNamed)]);
}

test('after random edits in the sandbox, the staged changes are the true difference', async () => {
  const kinds = new Set();
  const property = fc.asyncProperty(fc.array(round, { minLength: 5, maxLength: 5 }), async (rounds) => {
    const checkout = await newWorkspace(server.api, { 'a/a': 'one', 'a/é/a': 'two', é: 'one', 'b c/貸.txt': 'six' });
    const chat = await openChat(server.api, { workspace_id: checkout.id });
    let shared = await treeOf(checkout);
    for (const { calls, action, chosen } of rounds) {
      let view = await play(chat, calls);
      const staged = await checkout.staged();
      expect(staged.toSorted()).toEqual(trueDifference(shared, view).sort());
      for (const change of staged) kinds.add(change.split(' ')[0]);

      const names = chosen.filter((name) =>
        staged.some((change) => change.replace(/^\w+ /, '').split('/')[0] === name),
      );
      if (action !== 'keep') await checkout[action](names);
      if (action === 'commit') shared = grafted(shared, view, names);
      if (action === 'discard') view = grafted(view, shared, names);
      expect(await treeOf(checkout)).toEqual(view);
      expect(await treeOf(checkout, `?version=${(await checkout.get('')).version}`)).toEqual(shared);
      expect(await play(chat, [])).toEqual(view);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: Number(process.env.PROPERTY_RUNS ?? 6), endOnFailure: true });
  expect([...kinds].sort()).toEqual(['added', 'deleted', 'modified']);
});

test('a merge of edits to separate parts of a text holds both', async () => {
  const lines = (tag) =>
    fc.uniqueArray(fc.nat(9), { maxLength: 5 }).map((numbers) => numbers.map((each) => `${tag}${each}\r\n`).join(''));
  const property = fc.asyncProperty(
    lines('a'),
    lines('a'),
    lines('b'),
    lines('b'),
    async (top, myTop, end, theirEnd) => {
      const middle = 'kept\n'.repeat(12);
      expect(await mergeTexts(top + middle + end, myTop + middle + end, top + middle + theirEnd)).toBe(
        myTop + middle + theirEnd,
      );
    },
  );
  await fc.assert(property, { seed: 7 });
});
