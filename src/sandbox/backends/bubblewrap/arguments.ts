import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { MEGABYTE } from '../../../platform/memory.ts';
import { GUEST, INBOX, PARSED, RUN, SNAPSHOT, SUPERVISOR_ARGUMENTS } from '../../layout.ts';
import { PYTHON } from './folders.ts';

const ISOLATION = [
  ['--unshare-user', '--unshare-pid', '--unshare-net', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'],
  [
    '--uid',
    '0',
    '--gid',
    '0',
    '--cap-drop',
    'ALL',
    '--hostname',
    'sandbox',
    '--clearenv',
    '--setenv',
    'LANG',
    'C.UTF-8',
  ],
  ['--die-with-parent', '--new-session', '--as-pid-1', '--proc', '/proc', '--dev', '/dev'],
].flat();

const SYSTEM_FOLDERS = ['/bin', '/sbin', '/lib', '/lib32', '/lib64'];
/** What installed programs need from /etc. None of it says anything about the host. */
const SHARED_SETTINGS = ['alternatives', 'ld.so.cache', 'fonts'];
/** Places under /usr where people keep settings and applications, not programs. */
const PRIVATE_FOLDERS = ['/usr/local/etc', '/usr/local/var', '/usr/local/src', '/usr/etc', '/usr/src'];

/** The isolation, and the host's programs read-only. `hidden` folders are covered if they lie among those. */
export function systemArguments(hidden: string[]): string[] {
  // Each mount adds to the start, so the usual empty folders are left alone.
  const inUsr = [...PRIVATE_FOLDERS.filter(hasEntries), ...hidden.filter((path) => existsSync(path))]
    .map((path) => realpathSync(path))
    .filter((path) => path.startsWith('/usr/'));
  const covered = new Set(inUsr.filter((path) => !inUsr.some((other) => path.startsWith(`${other}/`))));
  return [
    ...ISOLATION,
    ...['--ro-bind', '/usr', '/usr'],
    ...SYSTEM_FOLDERS.filter((path) => existsSync(path)).flatMap((path) =>
      lstatSync(path).isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : ['--ro-bind', path, path],
    ),
    ...[...covered].flatMap((path) => ['--tmpfs', path, '--remount-ro', path]),
    ...SHARED_SETTINGS.flatMap((name) => ['--ro-bind-try', `/etc/${name}`, `/etc/${name}`]),
  ];
}

function hasEntries(folder: string): boolean {
  try {
    return readdirSync(folder).length > 0;
  } catch {
    return false;
  }
}

export interface Mounts {
  guest: string;
  snapshot: string;
  building: boolean;
  /** Holds tmp, root, parsed and inbox. */
  chat: string;
  /** Whether this bubblewrap can size a tmpfs, as it can from 0.7. */
  sizes: boolean;
}

/** No mount point lies below a folder that the sandbox can write, where it could have planted a link. */
export function machineArguments({ guest, snapshot, building, chat, sizes }: Mounts): string[] {
  const memoryFolder = (path: string, megabytes: number): string[] => [
    ...(sizes ? ['--size', String(megabytes * MEGABYTE)] : []),
    ...['--tmpfs', path],
  ];
  return [
    ...memoryFolder('/dev/shm', 64),
    ...memoryFolder(RUN, 4),
    ...['passwd', 'group', 'hosts'].flatMap((name) => ['--symlink', `${GUEST}/etc/${name}`, `/etc/${name}`]),
    ...['--ro-bind', guest, GUEST, building ? '--bind' : '--ro-bind', snapshot, SNAPSHOT],
    ...['--bind', `${chat}/tmp`, '/tmp', '--bind', `${chat}/root`, '/root'],
    ...['--ro-bind', `${chat}/parsed`, PARSED, '--ro-bind', `${chat}/inbox`, INBOX],
    ...['--remount-ro', '/dev', '--remount-ro', '/', '--chdir', '/', PYTHON, ...SUPERVISOR_ARGUMENTS],
  ];
}
