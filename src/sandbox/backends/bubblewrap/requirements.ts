import { existsSync, readFileSync } from 'node:fs';
import { codeOf, messageOf } from '../../../platform/errors.ts';
import { SANDBOX_USER } from '../../layout.ts';
import { SetupProblem } from '../setup-problem.ts';
import { systemArguments } from './arguments.ts';
import { execute, isRoot, PYTHON } from './folders.ts';

export interface Installed {
  /** Such as "Python 3.11.2 (x86_64)". */
  interpreter: string;
  /** Whether bubblewrap can size a tmpfs. */
  sizes: boolean;
}

const SUDO = isRoot() ? '' : 'sudo ';
const OLDEST_PYTHON_MINOR = 10;
const DESCRIBE_PYTHON = `import importlib.util, os, sys
print(*sys.version_info[:3], os.uname().machine, bool(importlib.util.find_spec("ensurepip")), os.path.realpath(sys.executable))`;

const APPARMOR_FIX = [
  'apt-get install -y apparmor-profiles',
  'cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/',
  'apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict',
]
  .map((command) => SUDO + command)
  .join(' && ');

/** Throws a `SetupProblem` unless a sandbox really starts on this machine. */
export async function checkRequirements(env: NodeJS.ProcessEnv): Promise<Installed> {
  if (process.platform !== 'linux') throw new SetupProblem('bubblewrap runs only on Linux.', null);
  if (process.arch !== 'x64' && process.arch !== 'arm64') {
    throw new SetupProblem('The sandbox runs only on x86-64 and ARM64.', null);
  }
  const [help, interpreter] = await Promise.all([bubblewrapHelp(env), describePython()]);
  const user = isRoot() ? { uid: SANDBOX_USER, gid: SANDBOX_USER } : {};
  await execute('bwrap', [...systemArguments([]), '/bin/true'], { env, cwd: '/', ...user }).catch((error: unknown) => {
    throw explainFailure(
      error instanceof Error && 'stderr' in error ? String(error.stderr) : messageOf(error),
      readSetting,
    );
  });
  return { interpreter, sizes: help.includes('--size') };
}

async function bubblewrapHelp(env: NodeJS.ProcessEnv): Promise<string> {
  try {
    return (await execute('bwrap', ['--help'], { env })).stdout;
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw new SetupProblem(`bubblewrap does not run: ${messageOf(error)}`, null);
    throw new SetupProblem('bubblewrap is not installed.', installCommand('bubblewrap'));
  }
}

async function describePython(): Promise<string> {
  const fix = installCommand('python3', 'python3-venv');
  const { stdout } = await execute(PYTHON, ['-IS', '-c', DESCRIBE_PYTHON]).catch(() => {
    throw new SetupProblem(`There is no working Python at ${PYTHON}.`, fix);
  });
  const [major, minor, patch, machine, hasVenv, path] = stdout.trim().split(' ');
  const name = `Python ${major}.${minor}.${patch}`;
  if (Number(minor) < OLDEST_PYTHON_MINOR)
    throw new SetupProblem(`${PYTHON} is ${name}; 3.10 or later is needed.`, null);
  if (!path?.startsWith('/usr/'))
    throw new SetupProblem(`${PYTHON} leads outside /usr, where no sandbox can see.`, fix);
  if (hasVenv !== 'True') throw new SetupProblem(`${name} lacks its venv module.`, fix);
  return `${name} (${machine})`;
}

/** `setting` reads a kernel setting by its path under /proc/sys. */
export function explainFailure(stderr: string, setting: (name: string) => string | null): SetupProblem {
  const said = stderr.trim().split('\n')[0];
  if (setting('kernel/apparmor_restrict_unprivileged_userns') === '1') {
    return new SetupProblem(`AppArmor keeps bubblewrap from making a sandbox (${said}).`, APPARMOR_FIX);
  }
  if (setting('kernel/unprivileged_userns_clone') === '0') {
    return new SetupProblem('User namespaces are turned off.', `${SUDO}sysctl -w kernel.unprivileged_userns_clone=1`);
  }
  if (setting('user/max_user_namespaces') === '0') {
    return new SetupProblem('User namespaces are turned off.', `${SUDO}sysctl -w user.max_user_namespaces=15000`);
  }
  const advice = 'In a container, start it with --security-opt seccomp=unconfined --security-opt apparmor=unconfined';
  return new SetupProblem(
    `bubblewrap cannot make a sandbox (${said}). ${advice} --security-opt systempaths=unconfined.`,
    null,
  );
}

function readSetting(name: string): string | null {
  const path = `/proc/sys/${name}`;
  return existsSync(path) ? readFileSync(path, 'utf8').trim() : null;
}

function installCommand(name: string, ...alsoOnDebian: string[]): string {
  if (existsSync('/usr/bin/dnf')) return `${SUDO}dnf install -y ${name}`;
  if (existsSync('/usr/bin/zypper')) return `${SUDO}zypper install -y ${name}`;
  if (existsSync('/usr/bin/pacman')) return `${SUDO}pacman -S --needed ${name.replace('python3', 'python')}`;
  return `${SUDO}apt-get install -y ${[name, ...alsoOnDebian].join(' ')}`;
}
