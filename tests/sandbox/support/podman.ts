import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { loadConfig } from '../../../src/platform/config.ts';
import { SNAPSHOT } from '../../../src/sandbox/layout.ts';
import { hostSnapshot } from './host-snapshot.ts';

const execute = promisify(execFile);

const PROGRAMS =
  `bash sh python3 curl cat chmod chown cp cut dd env find grep head id kill ln ls mkdir mkfifo mv nice nohup
  rm sed seq setsid sleep sort stat tail tee timeout touch tr true truncate unshare wc yes`.split(/\s+/);

// Without cgroups the engine leaves no trace on the machine, and starts containers a little faster.
const SETTINGS = `[containers]
cgroups = "disabled"
default_sysctls = []
default_ulimits = ["nofile=1024:1024", "nproc=4096:4096"]
[engine]
cgroup_manager = "cgroupfs"
events_logger = "file"
runtime = "crun"
`;

// Its mounts, state and processes end with the namespaces. crun refuses to start if it sees both kinds of cgroup.
const PRIVATELY = `mount -t tmpfs none /run && mount -t tmpfs none /dev/shm
umount /sys/fs/cgroup/unified 2>/dev/null
"$@"; exit $?`;
const IN_NAMESPACES = ['--mount', '--net', '--pid', '--mount-proc', '--kill-child', 'sh', '-c', PRIVATELY, 'sh'];

/**
 * A private podman service, and an image made of this machine's own Python and the bubblewrap snapshot, so that nothing
 * is pulled. Images stay in the cache folder for the next run. Needs root.
 */
export async function startPodman() {
  const { cacheDir } = loadConfig();
  const storage = join(cacheDir, 'test-podman');
  const scratch = await mkdtemp(join(tmpdir(), 'podman-'));
  const socket = join(scratch, 'api.sock');
  await mkdir(storage, { recursive: true });
  await writeFile(join(storage, 'containers.conf'), SETTINGS);
  const env = { ...process.env, CONTAINERS_CONF: join(storage, 'containers.conf') };
  const place = [...IN_NAMESPACES, 'podman', '--root', join(storage, 'root')];
  const podman = (...args) => execute('unshare', [...place, ...args], { env });

  const snapshot = await hostSnapshot(cacheDir);
  const image = `localhost/underwright-test:${snapshot.id}`;
  await podman('image', 'exists', image).catch(async () => {
    await podman('import', await packRootFilesystem(scratch, snapshot.folder), image, '--change', 'ENV=PATH=/usr/bin');
  });

  const service = spawn('unshare', [...place, 'system', 'service', '--time=0', `unix://${socket}`], {
    env,
    stdio: 'ignore',
  });
  const exited = once(service, 'exit');
  while (!existsSync(socket) && service.exitCode === null) await sleep(50);
  return {
    socket,
    image,
    env: { UNDERWRIGHT_SANDBOX: 'docker', UNDERWRIGHT_SANDBOX_IMAGE: image, DOCKER_HOST: `unix://${socket}` },
    async stop() {
      service.kill('SIGKILL');
      await exited;
      await rm(scratch, { recursive: true, force: true });
    },
  };
}

async function packRootFilesystem(scratch, snapshot) {
  const python = realpathSync('/usr/bin/python3');
  const library = python.replace('/bin/', '/lib/');
  const programs = PROGRAMS.map((name) => `/usr/bin/${name}`).filter((path) => existsSync(path));
  const modules = (await readdir(`${library}/lib-dynload`)).map((name) => `${library}/lib-dynload/${name}`);
  // apt-get brings the C++ library that NumPy's wheels expect, and libc's folder has the stubs they link to.
  const { stdout } = await execute('ldd', [...programs, ...modules, '/usr/bin/apt-get']);
  const linked = stdout.match(/(?<=\s)\/\S+(?= \()/g);
  const libc = linked.find((path) => path.endsWith('/libc.so.6'));
  const stubs = ['libpthread.so.0', 'libdl.so.2', 'librt.so.1'].map((name) => libc.replace('libc.so.6', name));
  const files = [...programs, ...linked, ...stubs].flatMap((path) => [
    path.replace(/^\/lib/, '/usr/lib'),
    realpathSync(path),
  ]);
  const links = ['/bin', '/lib', '/lib64'].filter((path) => existsSync(path) && lstatSync(path).isSymbolicLink());
  const extras = [library, '/usr/lib/locale/C.utf8', '/usr/share/zoneinfo'].filter((path) => existsSync(path));

  await mkdir(join(scratch, 'extra/etc'), { recursive: true });
  await mkdir(join(scratch, 'extra/tmp'));
  await writeFile(join(scratch, 'extra/etc/passwd'), 'root:x:0:0::/root:/bin/bash\n');
  await writeFile(join(scratch, 'extra/etc/group'), 'root:x:0:\n');
  const archive = join(scratch, 'root.tar');
  const system = [...new Set([...links, ...files, ...extras])].map((path) => path.slice(1));
  await execute('tar', [
    '-cf',
    archive,
    '--exclude=config-*',
    '-C',
    '/',
    ...system,
    '-C',
    join(scratch, 'extra'),
    'etc',
    'tmp',
  ]);
  await execute('tar', [
    '-rf',
    archive,
    '--owner=0',
    '--group=0',
    '--exclude=*/tests/*/*',
    `--transform=s,^\\.,${SNAPSHOT.slice(1)},S`,
    '-C',
    snapshot,
    '.',
  ]);
  return archive;
}
