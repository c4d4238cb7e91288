import { execFileSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { packagePath } from '../../../src/platform/package-path.ts';
import { heredoc } from '../support/fixture.ts';
import { newMarker, usersSleeping } from '../support/host-processes.ts';

export function containmentTests(installation) {
  describe('containment', () => {
    let chat = null;
    beforeAll(async () => {
      chat = await installation.chat();
    });

    it("sees none of the server's files, environment, descriptors or processes, nor another chat's", async () => {
      const { dataDir, cacheDir } = installation.platform.config;
      const other = await installation.server({ ANTHROPIC_API_KEY: 'sk-planted' }).chat();
      await chat.sh('echo private > /tmp/mine; echo private > /dev/shm/mine; sleep 600 >/dev/null &');
      for (const path of [
        dataDir,
        cacheDir,
        packagePath('package.json'),
        '/tmp/mine',
        '/dev/shm/mine',
        '/etc/shadow',
      ]) {
        expect((await other.run(`ls ${path}`)).exitCode, path).toBe(2);
      }
      expect(await other.sh('env; cat /proc/*/environ 2>/dev/null; true')).not.toMatch(/sk-planted|UNDERWRIGHT_/);
      expect(await other.processes()).not.toMatch(/node|sleep/);
      expect(await other.sh('ls /proc/self/fd')).toBe('0\n1\n2\n3');
    });

    it('is never root on the host, and has no privileges', async () => {
      const marker = newMarker();
      await chat.sh(`sleep ${marker} >/dev/null & until grep -qzx sleep /proc/$!/cmdline; do :; done`);
      expect(usersSleeping(marker)).toEqual([process.getuid() || 65533]);
      expect(await chat.sh('cat /proc/self/status')).toMatch(/CapEff:\s+0+\n[\s\S]*NoNewPrivs:\s+1\nSeccomp:\s+2/);
      expect((await chat.run('test -w /proc/sys/kernel/core_pattern')).exitCode).toBe(1);
      expect((await chat.run('ls /proc/1/fd/*/ || cat /proc/1/environ')).exitCode).toBe(1);
    });

    it('cannot change the system, the snapshot or the supervisor', async () => {
      for (const folder of ['', '/usr', '/etc', '/opt/underwright/snapshot', '/opt/underwright/guest']) {
        expect((await chat.run(`touch ${folder}/new`)).exitCode, folder).toBe(1);
      }
    });

    it('is refused namespaces, tracing and unusual sockets', async () => {
      const errors = await chat.python(`
import ctypes, errno, socket
libc = ctypes.CDLL(None, use_errno=True)
for call in (lambda: libc.unshare(0x10000000), lambda: libc.ptrace(0, 0, 0, 0), lambda: libc.shmget(0, 4096, 0o600)):
    print(call(), errno.errorcode[ctypes.get_errno()])
print(libc.socket(socket.AF_ALG, socket.SOCK_SEQPACKET, 0), errno.errorcode[ctypes.get_errno()])
print([name for _, name in socket.if_nameindex()])`);
      expect(errors.split('\n')).toEqual(['-1 EPERM', '-1 EPERM', '-1 EPERM', '-1 EAFNOSUPPORT', "['lo']"]);
    });

    it('never follows a link of its making on the host', async () => {
      const { dataDir } = installation.platform.config;
      await writeFile(join(dataDir, 'host.txt'), 'host');
      const server = installation.server();
      const linker = await server.chat();
      await linker.sh(`ln -s ${dataDir} documents; ln -s ${dataDir} out; mkdir -p locked/in; chmod 0 locked/in locked`);
      await expect(linker.sandbox.readFile('out/host.txt', { maxBytes: 100 })).rejects.toMatchObject({
        code: 'not_found',
      });
      await linker.sandbox.place([
        { path: '/tmp/documents/host.txt', version: '1', read: async () => Buffer.from('x') },
      ]);
      await server.sandboxes.forget(linker.id);
      expect(await readFile(join(dataDir, 'host.txt'), 'utf8')).toBe('host');
      expect(execFileSync('find', [dataDir, '-name', 'locked'], { encoding: 'utf8' })).toBe('');
    });

    it('lowers the priority of a command that keeps every core busy, and of no other', async () => {
      const chat = await installation.server().chat();
      const usual = await chat.sh('sleep 1; nice');
      const crowd = 'for _ in $(seq $(($(nproc) + 1))); do (while :; do :; done) & done';
      expect(await chat.sh(`${crowd}; until [ $(nice) = 19 ]; do sleep 0.1; done; kill $(jobs -p); nice`)).toBe('19');
      expect(await chat.sh('nice')).toBe(usual);
      expect(usual).not.toBe('19');
    });

    it('holds memory, processes and disk to their limits, and carries on', async () => {
      const limits = { MEMORY_MB: '256', DISK_MB: '16', PROCESSES: '20' };
      const env = Object.fromEntries(
        Object.entries(limits).map(([name, value]) => [`UNDERWRIGHT_SANDBOX_${name}`, value]),
      );
      const small = await installation.server(env).chat();
      expect((await small.run(heredoc('bytearray(300 * 2**20)'))).stderr.text).toMatch(/MemoryError/);

      const hog = `python3 -c 'import time; held = b"x" * (95 * 2**20); time.sleep(80)'`;
      expect((await small.run(`${hog} & ${hog} & ${hog} & wait`)).ending).toBe('memory_limit');

      const spawner =
        'import subprocess\nfor child in [subprocess.Popen(["sleep", "80"]) for _ in range(40)]: child.wait()';
      const crowd = await small.run(`${heredoc(spawner)}\nkill -9 -1`);
      expect(`${crowd.ending} ${crowd.stderr.text}`).toMatch(/process_limit|BlockingIOError/);

      expect((await small.run('head -c 60M /dev/zero > big; sleep 80')).ending).toBe('disk_limit');
      expect(await small.sh('rm big; echo fine')).toBe('fine');
    });
  });
}
