// Node loads a few large files much faster than hundreds of small ones. `analyze` and each reader thread would
// otherwise spend longer on loading than on a statement, so the build joins their compiled modules.
import { rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, posix, relative, resolve, sep } from 'node:path';
import { build } from 'vite';
import { ROOT } from './run.mjs';

const DIST = join(ROOT, 'dist');
const BUNDLES = join(DIST, 'bundles');
const ENTRIES = ['cli/analyze.js', 'documents/pool/worker.js'].map((entry) => join(DIST, entry));
/** The command line tells its errors by their class, so there must be only one of it. */
const SHARED = join(DIST, 'platform/errors.js');

/** @type {(folder: string, path: string) => string} */
const specifier = (folder, path) => relative(folder, path).replaceAll(sep, posix.sep);

await build({
  configFile: false,
  publicDir: false,
  logLevel: 'warn',
  ssr: { noExternal: ['zod'] },
  build: {
    ssr: true,
    outDir: BUNDLES,
    rolldownOptions: { input: ENTRIES, output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' } },
  },
  plugins: [
    {
      name: 'keep-places',
      enforce: 'pre',
      resolveId: (id, importer = '') =>
        resolve(dirname(importer), id) === SHARED ? { id: specifier(BUNDLES, SHARED), external: true } : null,
      // A module finds the package's files from where it was compiled to.
      transform: (code, id) =>
        code.replaceAll('import.meta.url', `new URL(/* @vite-ignore */ '${specifier(BUNDLES, id)}', import.meta.url)`),
    },
  ],
});
for (const entry of ENTRIES) {
  writeFileSync(entry, `export * from '${specifier(dirname(entry), join(BUNDLES, basename(entry)))}';\n`);
}
// Without its record, the compiler writes the entries anew next time, so that none leads to an old bundle.
rmSync(join(DIST, '.tsbuildinfo'), { force: true });
