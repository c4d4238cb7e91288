import { existsSync } from 'node:fs';
import { release } from 'node:os';
import { join } from 'node:path';
import { oneAtATime } from '../../../common/async.ts';
import type { Config } from '../../../platform/config.ts';
import { messageOf } from '../../../platform/errors.ts';
import { newId } from '../../../platform/ids.ts';
import { packagePath } from '../../../platform/package-path.ts';
import type { Limits } from '../../options.ts';
import type { Backend, Machine } from '../backend.ts';
import { SetupProblem } from '../setup-problem.ts';
import { machineArguments, systemArguments } from './arguments.ts';
import { openCgroups } from './cgroups.ts';
import { claimProcessFolder, installGuest, makeReadableFolder } from './folders.ts';
import { type Launcher, launchEnvironment, openLauncher } from './launcher.ts';
import { startMachine } from './machine.ts';
import { checkRequirements } from './requirements.ts';
import * as snapshots from './snapshot-folders.ts';

/** Throws a `SetupProblem` if bubblewrap cannot run here. */
export async function openBubblewrap({ cacheDir, dataDir, env }: Config, limits: Limits): Promise<Backend> {
  const launchEnv = launchEnvironment(env.PATH);
  const { interpreter, sizes } = await checkRequirements(launchEnv);
  const addCgroup = openCgroups(limits);
  const cache = join(cacheDir, 'sandbox');
  const own = await claimProcessFolder(join(dataDir, 'sandboxes'));
  const inTurn = oneAtATime();
  let ready: { launcher: Launcher; guest: string } | undefined;

  /** Done again if someone has emptied the cache folder meanwhile. */
  async function prepare(): Promise<{ launcher: Launcher; guest: string }> {
    if (ready && existsSync(ready.guest)) return ready;
    await ready?.launcher.close();
    makeReadableFolder(cache);
    const guest = await installGuest(cache, interpreter);
    ready = { guest, launcher: await openLauncher([cache, own.path], launchEnv) };
    return ready;
  }

  async function start(snapshot: string, building: boolean): Promise<Machine> {
    const { launcher, guest } = await inTurn('prepare', prepare);
    const { reachable } = launcher;
    const id = newId('machine');
    const chat = join(own.path, id);
    const mounts = { guest: reachable(guest), snapshot: reachable(snapshot), chat: reachable(chat), building, sizes };
    const system = systemArguments([cacheDir, dataDir, packagePath()]);
    const cgroup = addCgroup?.(id);
    return startMachine(
      chat,
      [...(cgroup?.prefix ?? []), ...launcher.command, ...system, ...machineArguments(mounts)],
      { env: launchEnv, cgroup },
    );
  }

  await prepare().catch(async (error: unknown) => {
    await own.remove();
    const advice = 'Check UNDERWRIGHT_CACHE_DIR. In a container, run the server as an ordinary user.';
    throw new SetupProblem(`The sandbox's folders cannot be prepared (${messageOf(error)}). ${advice}`, null);
  });

  return {
    name: 'bubblewrap',
    interpreter,
    processLimit: addCgroup ? 'cgroup' : countsProcessesPerNamespace() ? 'rlimit' : null,
    capsMemory: addCgroup !== null,
    sharesCpu: addCgroup !== null,
    start: (id) => start(snapshots.snapshotFiles(cache, id), false),
    listSnapshots: () => snapshots.listSnapshots(cache),
    isIntact: (id, thorough) => snapshots.isIntact(cache, id, thorough),
    removeSnapshot: (id) => snapshots.removeSnapshot(cache, id),
    async buildSnapshot(id, fill) {
      await inTurn('prepare', prepare);
      await snapshots.buildSnapshot(cache, id, async (folder) => {
        const machine = await start(folder, true);
        await fill(machine, 'true').finally(() => machine.destroy());
      });
    },
    async close() {
      await ready?.launcher.close();
      await own.remove();
    },
  };
}

/** Before Linux 5.14 the limit would count all of the user's processes, the other sandboxes' too. */
function countsProcessesPerNamespace(): boolean {
  const [major = 0, minor = 0] = release().split('.').map(Number);
  return major > 5 || (major === 5 && minor >= 14);
}
