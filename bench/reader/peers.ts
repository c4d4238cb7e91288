import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { loadConfig } from '../../src/platform/config.ts';

export const run = promisify(execFile);

const EXTRACT_WORDS = `
import sys, time, pdfplumber
start = time.perf_counter()
for path in sys.argv[1:]:
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            page.extract_words()
            page.close()
print((time.perf_counter() - start) * 1000)
`;

/** Milliseconds that pdfplumber takes to extract the words, not counting the start of Python. */
export async function pdfplumberMs(paths: string[]): Promise<number> {
  const folder = join(loadConfig().cacheDir, 'bench', 'pdfplumber');
  const python = join(folder, 'bin', 'python');
  if (!existsSync(join(folder, 'bin', 'pdfplumber'))) {
    await run('python3', ['-m', 'venv', folder]);
    await run(python, ['-m', 'pip', 'install', '--quiet', 'pdfplumber']);
  }
  return Number((await run(python, ['-c', EXTRACT_WORDS, ...paths])).stdout);
}

export async function pdftotext(paths: string[]): Promise<void> {
  for (const path of paths) {
    await run('pdftotext', ['-bbox', path, '/dev/null']).catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'ENOENT' ? new Error('pdftotext is missing. Install poppler-utils.') : error;
    });
  }
}
