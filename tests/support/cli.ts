import { execFile } from 'node:child_process';
import { packagePath } from '../../src/platform/package-path.ts';

/** Runs the built command line to its end. */
export function underwright(args, env = process.env) {
  return new Promise((resolve) => {
    const options = { env, maxBuffer: 2 ** 28 };
    execFile(process.execPath, [packagePath('dist/cli/main.js'), ...args], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}
