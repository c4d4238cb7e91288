import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { rmdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { MINUTE } from '../../../platform/time.ts';
import { CPU_WEIGHT, kernelMemoryCap, type Limits } from '../../options.ts';

/** One sandbox's control group. */
export interface Cgroup {
  /** Put before a command, it joins the group and then becomes that command, so that no child starts outside. */
  prefix: string[];
  /** How many of its processes the kernel has ended for want of memory. */
  memoryKills(): number;
  remove(): Promise<void>;
}

const CONTROLLERS = ['cpu', 'memory', 'pids'];
const SERVER = 'underwright-server';
const SANDBOXES = 'underwright-sandboxes';
/** bubblewrap itself, the supervisor, and the fork server with its spare. */
const OUR_PROCESSES = 4;

/**
 * Makes groups beneath the one that this process was started in, and gives the function that adds one. Null unless that
 * is a cgroup v2 that it may write and has to itself, as under systemd's `Delegate=yes`.
 */
export function openCgroups(limits: Limits): ((name: string) => Cgroup) | null {
  let parent: string;
  try {
    parent = divide(ownCgroup());
  } catch {
    return null;
  }
  return (name) => {
    const group = join(parent, name);
    mkdirSync(group);
    write(group, 'memory.max', kernelMemoryCap(limits));
    write(group, 'pids.max', limits.processes + OUR_PROCESSES);
    if (existsSync(join(group, 'memory.swap.max'))) write(group, 'memory.swap.max', 0);
    return {
      prefix: ['sh', '-c', 'echo $$ > "$0/cgroup.procs" && exec "$@"', group],
      memoryKills: () => (existsSync(group) ? Number(/^oom_kill (\d+)/m.exec(read(group, 'memory.events'))?.[1]) : 0),
      remove: () => removeIfEmpty(group),
    };
  };
}

function ownCgroup(): string {
  const mount = /^\S+ (\S+) cgroup2 /m.exec(read('/proc/self', 'mounts'))?.[1];
  const path = /^0::(.+)$/m.exec(read('/proc/self', 'cgroup'))?.[1];
  if (!mount || !path) throw new Error('There is no cgroup v2');
  return join(mount, basename(path) === SERVER ? dirname(path) : path);
}

/** A group that shares out resources may hold no process, so the server moves into one beside its sandboxes'. */
function divide(own: string): string {
  const offered = read(own, 'cgroup.controllers').split(' ');
  if (!CONTROLLERS.every((name) => offered.includes(name))) throw new Error('A controller is missing');
  if (read(own, 'cgroup.procs') === String(process.pid)) {
    mkdirSync(join(own, SERVER), { recursive: true });
    write(join(own, SERVER), 'cgroup.procs', process.pid);
  }
  const enabling = CONTROLLERS.map((name) => `+${name}`).join(' ');
  write(own, 'cgroup.subtree_control', enabling);
  const sandboxes = join(own, SANDBOXES);
  mkdirSync(sandboxes, { recursive: true });
  write(sandboxes, 'cgroup.subtree_control', enabling);
  write(sandboxes, 'cpu.weight', CPU_WEIGHT);
  removeAbandoned(sandboxes);
  return sandboxes;
}

/** A crash leaves empty groups behind. A young one may be another server's, and about to be joined. */
function removeAbandoned(sandboxes: string): void {
  for (const entry of readdirSync(sandboxes, { withFileTypes: true })) {
    const group = join(sandboxes, entry.name);
    if (entry.isDirectory() && statSync(group).ctimeMs < Date.now() - MINUTE) void removeIfEmpty(group);
  }
}

function removeIfEmpty(group: string): Promise<void> {
  return rmdir(group).catch(() => undefined);
}

function read(folder: string, file: string): string {
  return readFileSync(join(folder, file), 'utf8').trim();
}

function write(group: string, file: string, value: string | number): void {
  writeFileSync(join(group, file), String(value));
}
