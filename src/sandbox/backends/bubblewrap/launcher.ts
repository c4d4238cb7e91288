import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { open } from 'node:fs/promises';
import { SANDBOX_USER } from '../../layout.ts';
import { keepEnd } from '../backend.ts';
import { isRoot } from './folders.ts';

/** Starts bubblewrap, never as root: to the kernel, the root inside such a sandbox would be the real one. */
export interface Launcher {
  /** A path below one of the launcher's folders, as bubblewrap must be given it. */
  reachable(path: string): string;
  /** To be followed by bubblewrap's arguments. */
  command: string[];
  close(): Promise<void>;
}

/** `unshare` and `nsenter` come with util-linux. Nothing else of the server's environment is passed on. */
export function launchEnvironment(path: string | undefined): NodeJS.ProcessEnv {
  return { PATH: ['/usr/bin:/bin:/usr/sbin:/sbin', path].filter(Boolean).join(':') };
}

// The folders are opened first, since they may lie under the /tmp that is about to be covered.
const MAKE_VIEW = `set -e
exec 3<"$1" 4<"$2"
mount -n -t tmpfs -o mode=755,size=64k underwright /tmp
for descriptor in 3 4; do
  mkdir /tmp/$descriptor
  mount -n --no-canonicalize --bind /proc/self/fd/$descriptor /tmp/$descriptor
done
echo ready
read -r _`;

export async function openLauncher(folders: [string, string], env: NodeJS.ProcessEnv): Promise<Launcher> {
  if (isRoot()) return openRootLauncher(folders, env);
  return {
    reachable: (path) => path,
    command: ['bwrap'],
    close: async () => undefined,
  };
}

/**
 * An unprivileged user cannot pass through /root, or a data folder of mode 700. So bubblewrap starts in a private mount
 * namespace where the two folders also appear under /tmp. No mode changes, and the host sees no mount.
 */
async function openRootLauncher(folders: [string, string], env: NodeJS.ProcessEnv): Promise<Launcher> {
  const maker = spawn('unshare', ['--mount', '--propagation', 'slave', 'sh', '-c', MAKE_VIEW, 'sh', ...folders], {
    env,
  });
  const stderr = keepEnd(maker.stderr);
  const failed = once(maker, 'close').then(() => Promise.reject(new Error(stderr())));
  await Promise.race([once(maker.stdout, 'data'), failed]);
  // The open descriptor keeps the namespace after its maker exits.
  const namespace = await open(`/proc/${maker.pid}/ns/mnt`).finally(() => maker.stdin.end());
  const enter = [
    `--mount=/proc/${process.pid}/fd/${namespace.fd}`,
    `--setuid=${SANDBOX_USER}`,
    `--setgid=${SANDBOX_USER}`,
  ];
  return {
    reachable(path) {
      const [first, second] = folders;
      return path.startsWith(`${second}/`) ? `/tmp/4${path.slice(second.length)}` : `/tmp/3${path.slice(first.length)}`;
    },
    command: ['nsenter', ...enter, 'bwrap'],
    close: () => namespace.close(),
  };
}
