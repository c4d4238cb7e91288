import { spawnSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

const env = { ...process.env, PATH: `${join(ROOT, 'node_modules', '.bin')}${delimiter}${process.env.PATH}` };

/**
 * Runs a program in the project's folder, and ends this process if it fails.
 * @param {string} program
 * @param {string[]} args
 * @returns {void}
 */
export function run(program, ...args) {
  const { status, error } = spawnSync(program, args, { cwd: ROOT, env, stdio: 'inherit' });
  if (status === 0) return;
  console.error(`Failed: ${[program, ...args].join(' ')}${error ? ` (${error.message})` : ''}`);
  process.exit(status || 1);
}

/**
 * Runs a program whose log matters only if it fails, and prints it then.
 * @param {string} program
 * @param {string[]} args
 * @returns {boolean}
 */
export function runsQuietly(program, ...args) {
  const { status, error, stdout, stderr } = spawnSync(program, args, {
    cwd: ROOT,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0)
    console.error(`${stdout ?? ''}${stderr ?? ''}Failed: ${[program, ...args].join(' ')} ${error?.message ?? ''}`);
  return status === 0;
}

/**
 * @param {string} command A line of shell.
 * @returns {boolean}
 */
export function succeeds(command) {
  return spawnSync('sh', ['-c', command], { cwd: ROOT, env, stdio: 'ignore' }).status === 0;
}
