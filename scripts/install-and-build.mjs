import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, runsQuietly } from './run.mjs';

const BUILD_INPUTS = ['src', 'web', 'package-lock.json', 'tsconfig.json', 'vite.config.ts', 'scripts/bundle.mjs'];

/**
 * Installs the packages and builds, skipping each step whose inputs are as they were the last time.
 * @returns {void}
 */
export function installAndBuild() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(`Underwright needs Node 20.19 or later, and this is ${process.versions.node}.`);
    process.exit(1);
  }
  unlessDone('node_modules', ['package-lock.json'], () => {
    console.error('Installing packages…');
    // Every native module comes prebuilt, so no package's install script needs to run.
    if (!runsQuietly('npm', 'ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund')) process.exit(1);
  });
  unlessDone('dist', BUILD_INPUTS, () => {
    console.error('Building…');
    rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
    if (!runsQuietly('npm', 'run', '--silent', 'build')) process.exit(1);
  });
}

/**
 * @param {string} folder Where the step leaves its result.
 * @param {string[]} inputs Files and folders.
 * @param {() => void} step
 * @returns {void}
 */
export function unlessDone(folder, inputs, step) {
  const stamp = join(ROOT, folder, '.made-from');
  const fingerprint = fingerprintOf(inputs);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === fingerprint) return;
  step();
  writeFileSync(stamp, fingerprint);
}

/**
 * @param {string[]} inputs
 * @returns {string}
 */
function fingerprintOf(inputs) {
  const hash = createHash('sha256');
  /** @type {(path: string) => void} */
  const add = (path) => {
    if (!statSync(join(ROOT, path)).isDirectory()) hash.update(path).update(readFileSync(join(ROOT, path)));
    else for (const name of readdirSync(join(ROOT, path)).sort()) if (name !== '__pycache__') add(join(path, name));
  };
  inputs.forEach(add);
  return hash.digest('hex');
}
