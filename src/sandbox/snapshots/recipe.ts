import { sha256 } from '../../platform/ids.ts';
import { MEGABYTE } from '../../platform/memory.ts';
import { type Host, superviseMachine } from '../confinement/supervisor.ts';
import { GUEST } from '../layout.ts';
import { createProxy } from '../network/proxy.ts';
import { runInSandbox } from '../protocol/run.ts';
import type { Progress } from '../sandbox.ts';
import { SandboxError } from '../sandbox-error.ts';

const STANDARD_PACKAGES = [
  ...['pandas', 'numpy', 'matplotlib', 'seaborn', 'scipy', 'openpyxl', 'tabulate'],
  ...['pdfplumber', 'pypdf', 'python-docx', 'reportlab', 'requests'],
];
/** Raise it when guest/build_snapshot.py comes to make something different. */
const RECIPE_VERSION = 1;
const BUILD_SECONDS = 1800;
const BUILD_LIMITS = { memoryBytes: 4096 * MEGABYTE, diskBytes: 16_384 * MEGABYTE, processes: 256 };

export function packageSet(extraPackages: string[]): string[] {
  return [...new Set([...STANDARD_PACKAGES, ...extraPackages.map((name) => name.toLowerCase()).sort()])];
}

export function snapshotKey(interpreter: string, packages: string[]): string {
  return sha256(JSON.stringify([RECIPE_VERSION, interpreter, packages])).slice(0, 16);
}

export interface Build {
  id: string;
  packages: string[];
  onProgress: Progress;
  signal: AbortSignal;
}

/** pip runs inside a sandbox, so a package's install script sees no more of the host than a chat does. */
export function buildSnapshot(host: Host, { id, packages, onProgress, signal }: Build): Promise<void> {
  const proxy = createProxy(host.network, {
    access: async () => ({ mode: 'pip_only', allowedHosts: [] }),
    onVisit: () => undefined,
  });
  // The settings admit no quotation mark in a package's name.
  const install = `python3 ${GUEST}/build_snapshot.py ${packages.map((name) => `'${name}'`).join(' ')}`;
  return host.backend.buildSnapshot(id, async (machine, lastCommand) => {
    const channel = await superviseMachine({ ...host, limits: BUILD_LIMITS }, machine, proxy);
    const result = await runInSandbox(channel, {
      command: `${install} && ${lastCommand}`,
      timeoutSeconds: BUILD_SECONDS,
      signal,
      onOutput(text, stream) {
        if (stream === 'stdout') for (const line of text.split('\n').filter(Boolean)) onProgress(line);
      },
    });
    if (result.exitCode === 0) return;
    const reason = result.ending === 'exited' ? lastLines(result.stderr.text) : result.ending.replace('_', ' ');
    const advice = 'Check that this machine can reach its pip index, and that the packages exist there.';
    throw new SandboxError('unavailable', `The sandbox's Python packages could not be installed. ${advice}\n${reason}`);
  });
}

function lastLines(text: string): string {
  const lines = text.trim().split('\n').slice(-3);
  return lines.map((line) => line.slice(0, 400)).join('\n');
}
