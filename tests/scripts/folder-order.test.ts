import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { importsOutOfOrder } from '../../scripts/folder-order.mjs';

const PICTURE = `
├─ high/   routes
└─ low/    money

src/high/  first → second
           → third
`;

function problemsOf(file, source) {
  const root = mkdtempSync(join(tmpdir(), 'folder-order-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries({ 'docs/architecture.md': PICTURE, 'web/main.ts': '', [file]: source })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  mkdirSync(join(root, 'src'), { recursive: true });
  return importsOutOfOrder(root);
}

test.each([
  ['src/high/third/a.ts', "import { b } from '../first/b.ts';"],
  ['src/high/first/a.ts', "import { b } from '../../low/b.ts';"],
  ['src/high/first/a.ts', "import { b } from '../b.ts';"],
  ['src/high/a.ts', "import { b } from './third/b.ts';"],
])('%s may say %s', (file, source) => {
  expect(problemsOf(file, source)).toEqual([]);
});

test.each([
  ['src/low/a.ts', "import { b } from '../high/b.ts';"],
  ['src/high/second/deep/a.ts', "import type { B } from '../../third/b.ts';"],
  ['src/high/first/a.ts', "export { b } from '../second/b.ts';"],
  ['src/high/first/a.ts', "const é = await import('../second/b.ts');"],
  ['src/high/third/a.ts', "import { b } from '../unlisted/b.ts';"],
  ['src/high/unlisted/a.ts', "import { b } from '../first/b.ts';"],
  ['web/book/a.tsx', "import { b } from '../../src/low/b.ts';"],
])('%s may not say %s', (file, source) => {
  expect(problemsOf(file, source)).toEqual([expect.stringContaining(`${file} imports`)]);
});
