import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { installAndBuild, unlessDone } from '../scripts/install-and-build.mjs';
import { ROOT, run } from '../scripts/run.mjs';
import { AREAS } from './areas.mjs';
import { keyOf } from './sample.mjs';

const TOOLS = join('.cache', 'stryker');
const MANIFEST = join('mutation', 'package.json');
/** Most of these only change wording. */
const excludedMutations = ['StringLiteral', 'Regex'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sample: { type: 'string' },
    seed: { type: 'string', default: '1' },
    only: { type: 'string', default: '' },
  },
});
const [area] = positionals;
if (!Object.hasOwn(AREAS, area) || !(Number(values.sample ?? 1) >= 1)) {
  console.error(`Usage: npm run mutate -- ${Object.keys(AREAS).join('|')} [--sample COUNT] [--seed N] [--only PATH]`);
  process.exit(2);
}

installAndBuild();
unlessDone(TOOLS, [MANIFEST], () => {
  mkdirSync(TOOLS, { recursive: true });
  copyFileSync(MANIFEST, join(TOOLS, 'package.json'));
  // Without its peers, so that it runs the project's own vitest.
  run('npm', 'install', '--prefix', TOOLS, '--legacy-peer-deps', '--ignore-scripts', '--no-audit', '--no-fund');
});
const tool = (name) => join(ROOT, TOOLS, 'node_modules', '@stryker-mutator', name, 'dist', 'src', 'index.js');
const { Instrumenter } = await import(pathToFileURL(tool('instrumenter')));
const { Stryker } = await import(pathToFileURL(tool('core')));

const files = readdirSync('src', { recursive: true })
  .map((path) => `src/${path}`)
  .filter((path) => path.endsWith('.ts') && path.includes(values.only))
  .filter((path) => AREAS[area].source.some((start) => path.startsWith(start)));

process.env.MUTATION_AREA = area;
const results = await new Stryker({
  testRunner: 'vitest',
  vitest: { configFile: 'mutation/vitest.config.ts', related: false },
  plugins: [tool('vitest-runner'), join(ROOT, 'mutation', 'sample.mjs')],
  ...(values.sample ? await sampleOf(files, Number(values.sample), values.seed) : { mutate: files }),
  mutator: { excludedMutations },
  concurrency: 1,
  // A time-out counts as noticed, so a busy machine must not cause one.
  timeoutMS: 60_000,
  dryRunTimeoutMinutes: 20,
  // Stryker would rewrite this file with an API that TypeScript 7 no longer has.
  tsconfigFile: 'none',
  disableTypeChecks: false,
  ignorePatterns: ['/.cache', '/data', '/docs'],
  tempDirName: '.cache/mutants',
  reporters: ['progress-append-only', 'clear-text', 'json'],
  clearTextReporter: { logTests: false, reportTests: false, reportScoreTable: false },
  jsonReporter: { fileName: `.cache/mutation-${area}.json` },
  warnings: { unknownOptions: false, slow: false },
}).runMutationTest();

const count = (...statuses) => results.filter(({ status }) => statuses.includes(status)).length;
const [noticed, missed] = [count('Killed', 'Timeout'), count('Survived', 'NoCoverage')];
console.log(`The tests noticed ${noticed} of ${noticed + missed} mutants. No test reached ${count('NoCoverage')}.`);

/** Stryker's options for so many of the files' mutants, drawn at random. */
async function sampleOf(paths, size, seed) {
  const sources = paths.map((path) => ({ name: join(ROOT, path), content: readFileSync(path, 'utf8'), mutate: true }));
  const log = { info() {}, debug() {}, isDebugEnabled: () => false };
  const { mutants } = await new Instrumenter(log).instrument(sources, {
    plugins: null,
    excludedMutations,
    ignorers: [],
  });
  const candidates = mutants.filter(({ status }) => status !== 'Ignored');
  console.log(`Drawing ${size} of ${candidates.length} mutants.`);
  const chosen = candidates
    .map((mutant) => ({
      ...mutant,
      lot: createHash('sha256')
        .update(`${seed} ${keyOf(mutant)}`)
        .digest('hex'),
    }))
    .sort((a, b) => a.lot.localeCompare(b.lot))
    .slice(0, size);
  const place = ({ line, column }) => `${line + 1}:${column}`;
  return {
    mutate: chosen.map(({ fileName, location }) => `${fileName}:${place(location.start)}-${place(location.end)}`),
    checkers: ['sample'],
    sample: chosen.map(keyOf),
  };
}
