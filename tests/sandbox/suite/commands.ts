import { beforeAll, describe, expect, it } from 'vitest';
import { abortOn } from '../support/fixture.ts';

const DETACH = 'sleep 901 & (env -i /usr/bin/setsid nohup sleep 902 >/dev/null 2>&1 &); trap "" TERM;';

export function commandTests(installation) {
  describe('commands', () => {
    let chat = null;
    beforeAll(async () => {
      chat = await installation.chat();
    });

    it('reports the exit code and both streams', async () => {
      expect(await chat.run('pwd; echo oops >&2; exit 7')).toEqual({
        exitCode: 7,
        ending: 'exited',
        stdout: { text: '/tmp\n', path: null },
        stderr: { text: 'oops\n', path: null },
      });
      expect((await chat.run('kill -ABRT $$')).exitCode).toBe(134);
      expect((await chat.run('pwd', { cwd: '/root/workspace' })).stdout.text).toBe('/root/workspace\n');
    });

    it('runs Python code', async () => {
      const result = await chat.sandbox.run({ python: 'print("é" * 2)\nraise SystemExit(3)', timeoutSeconds: 30 });
      expect([result.exitCode, result.stdout.text]).toEqual([3, 'éé\n']);
    });

    it('gives no input and no terminal to wait on', async () => {
      expect(await chat.sh('cat; read line; echo "read $?"; [ -t 1 ] || echo plain')).toBe('read 1\nplain');
      expect((await chat.run('cat /dev/tty')).exitCode).toBe(1);
    });

    it('lets a pipeline end quietly when its reader does', async () => {
      expect(await chat.run('yes | head -1')).toMatchObject({ stdout: { text: 'y\n' }, stderr: { text: '' } });
    });

    it('takes a command longer than the kernel allows an argument to be', async () => {
      expect(await chat.sh(`wc -c <<'EOF'\n${'x'.repeat(300_000)}\nEOF`)).toBe('300001');
      await expect(chat.run('echo \0')).rejects.toThrow(/NUL/);
    });

    it('returns partial output at the time-out', async () => {
      const result = await chat.run('echo begun; sleep 900', { timeoutSeconds: 1.5 });
      expect(result).toMatchObject({ ending: 'timed_out', exitCode: 137, stdout: { text: 'begun\n' } });
    });

    it('stops the whole tree, even what detached, and nothing else', async () => {
      await chat.sh('nohup sleep 800 >/dev/null 2>&1 &');
      const stopped = chat.run(
        `${DETACH} until [ -e other ]; do sleep 0.02; done; echo ready; sleep 903`,
        abortOn('ready'),
      );
      const other = chat.run('(sleep 801 &); touch other; until [ -e done ]; do sleep 0.02; done; echo finished');
      expect(await stopped).toMatchObject({ ending: 'aborted', stdout: { text: 'ready\n' } });
      await chat.sh('touch done');
      expect((await other).stdout.text).toBe('finished\n');
      const left = await chat.processes();
      expect(left).not.toMatch(/sleep 90/);
      expect(left).toMatch(/sleep 800[\s\S]*sleep 801|sleep 801[\s\S]*sleep 800/);
    });

    it('starts nothing when already aborted', async () => {
      expect((await chat.run('touch started', { signal: AbortSignal.abort() })).ending).toBe('aborted');
      expect((await chat.run('ls started')).exitCode).not.toBe(0);
    });

    it('ends with its process, though a background child keeps printing', async () => {
      await chat.sh('(until [ -e go ]; do sleep 0.02; done; seq 100000; touch survived) &');
      await chat.sh('touch go; until [ -e survived ]; do sleep 0.02; done');
    });

    it('cuts long output in the middle, between characters, and keeps it whole in a file', async () => {
      let streamed = '';
      const print = `python3 -c 'print("a" + "😀" * 50000 + "\\0z")'`;
      const { stdout } = await chat.run(print, { keepBytes: 1000, onOutput: (text) => (streamed += text) });
      expect(stdout.text).toMatch(
        /^a(😀){124}\n\[199,008 bytes cut here\. The whole output is in \S+\]\n(😀){124}z\n$/u,
      );
      expect((await chat.sandbox.readFile(stdout.path, { maxBytes: 1e6 })).toString()).toBe(
        `a${'😀'.repeat(50000)}\0z\n`,
      );
      expect(streamed).toBe(`a${'😀'.repeat(50000)}z\n`);
    });

    it('ends a command that prints without end', async () => {
      expect((await chat.run('yes')).ending).toBe('output_limit');
      await chat.sh('rm -r command-output');
    });

    it('survives a command that kills all it can and empties its home', async () => {
      await chat.run('rm -rf /root/.venv; kill -9 1; kill -STOP 1; kill -INT 1; kill -9 -1');
      expect(await chat.python('import tabulate; print("fine")')).toBe('fine');
    });
  });
}
