import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { newId } from '../../../src/platform/ids.ts';
import { packagePath } from '../../../src/platform/package-path.ts';
import { listBlobs, wheel } from '../support/fixture.ts';
import { newMarker, usersSleeping } from '../support/host-processes.ts';

const eventually = (check) => vi.waitFor(check, { timeout: 60_000 });
const upload = (name) => ({ path: `/tmp/uploads/${name}`, version: name, read: async () => Buffer.from(name) });

export function lifecycleTests(installation) {
  describe('lifecycle', () => {
    it('brings files and installs back on another server, and says what was lost', async () => {
      const uploads = ['kept.csv', 'deleted.csv', 'edited.csv'].map(upload);
      const first = await installation.chat();
      expect(first.notice).toBeNull();
      const { name, content } = wheel('tabulate', '99.0', { 'tabulate.py': 'mine = True' });
      await first.sandbox.writeFile(name, content);
      await first.sandbox.place(uploads);
      await first.sandbox.writeFile('/tmp/emails/m1/email.md', 'mail');
      await first.sh(`pip install --no-index ${name}; mkdir -p empty gone/deep ~/workspace; touch gone/deep/x ~/workspace/w
        echo 'echo ran' > 報告.sh; chmod 755 報告.sh; ln -s 報告.sh link; touch -d 2020-01-02 報告.sh`);
      await first.sandbox.save();
      await first.sh(`rm -r gone uploads/deleted.csv; echo edited > uploads/edited.csv; truncate -s 10G huge
        nohup sleep 700 >/dev/null 2>&1 & until grep -qzx sleep /proc/$!/cmdline; do :; done`);
      await first.release();
      await installation.sandboxes.drop(first.id);
      expect([first.sandbox.alive, installation.sandboxes.has(first.id)]).toEqual([false, false]);

      const second = await installation.server().chat(first.id);
      await second.sandbox.place(uploads);
      expect(second.notice).toMatch(/restarted.*"sleep 700".*"\/tmp\/huge"\.$/);
      expect(await second.sh('./link; stat -c %y 報告.sh | cut -c-10; cat emails/m1/email.md uploads/*')).toBe(
        'ran\n2020-01-02\nmailedited\nkept.csv',
      );
      expect(await second.sh('ls -d empty gone huge ~/workspace 2>/dev/null; true')).toBe('empty');
      const probe = 'import tabulate; print(hasattr(tabulate, "mine"))';
      expect(await second.python(probe)).toBe('True');
      expect(await (await installation.chat()).python(probe)).toBe('False');
    });

    it('stores a content once, frees it when unused, and deletes all with the chat', async () => {
      const chat = await installation.chat();
      const blobs = () => listBlobs(installation.platform, `sandboxes/${chat.id}/`);
      const saveAfter = (command) =>
        chat
          .sh(command)
          .then(() => chat.sandbox.save())
          .then(blobs);
      const first = await saveAfter('for n in $(seq 300); do echo $n > f$n; done');
      expect(first).toHaveLength(1);
      expect(await saveAfter('touch f1; cp f2 copy; mv f3 moved')).toEqual(first);
      expect(await saveAfter('rm f* copy moved; echo new > new')).toEqual([expect.not.stringContaining(first[0])]);

      await installation.sandboxes.forget(chat.id);
      expect(await blobs()).toEqual([]);
      const again = await installation.chat(chat.id);
      expect([again.notice, await again.sh('ls')]).toEqual([null, '']);
    });

    it('names a file whose stored content has gone, and restores the rest', async () => {
      const chat = await installation.chat();
      await chat.sh('echo a > a').then(() => chat.sandbox.save());
      const [pack] = await listBlobs(installation.platform, `sandboxes/${chat.id}/`);
      await chat.sh('echo b > b');
      await installation.sandboxes.drop(chat.id);
      await installation.platform.blobs.delete(pack);
      const next = await installation.chat(chat.id);
      expect([next.notice, await next.sh('ls')]).toEqual([expect.stringContaining('"/tmp/a"'), 'b']);
    });

    it('never lets a paused server write over its successor', async () => {
      const paused = await installation.chat();
      await paused.sh('echo first > file').then(() => paused.sandbox.save());
      const successor = await installation.server().chat(paused.id);
      await successor.sh('echo second > file').then(successor.release);
      await paused.sh('echo stale > file');
      await expect(paused.sandbox.save()).rejects.toMatchObject({ code: 'ended' });
      await paused.release();
      expect(await (await installation.chat(paused.id)).sh('cat file')).toBe('second');
      expect(await listBlobs(installation.platform, `sandboxes/${paused.id}/`)).toHaveLength(1);
    });

    it('ends a sandbox that another server drops, and fails its command without running it again', async () => {
      const chat = await installation.chat();
      const running = chat.run('sleep 600').catch((error) => error);
      await installation.server().sandboxes.drop(chat.id);
      expect(await running).toMatchObject({ code: 'ended', message: expect.stringMatching(/not run again/) });
    });

    it('leaves no process when the server is killed, and loses nothing that had finished', async () => {
      const [chatId, marker] = [newId('chat'), newMarker()];
      const script = ['--import', 'tsx', packagePath('tests/sandbox/support/doomed-server.ts')];
      // The last descriptor stands for one that a service manager leaves open.
      const options = {
        env: installation.env,
        stdio: ['ignore', 'pipe', 'inherit', ...Array(60).fill('ignore'), 'pipe'],
      };
      const server = spawn(process.execPath, [...script, chatId, installation.organisationId, marker], options);
      onTestFinished(() => void server.kill('SIGKILL'));
      await once(server.stdout, 'data');
      await eventually(() => expect(usersSleeping(marker)).toHaveLength(2));
      server.kill('SIGKILL');
      await eventually(() => expect(usersSleeping(marker)).toEqual([]));

      const chat = await installation.chat(chatId);
      expect(chat.notice).toMatch(/without warning/);
      expect(await chat.sh('cat finished')).toBe('kept 0 1 2 3');
    });

    it('keeps one sandbox for a chat until it is idle', async () => {
      const { chat, sandboxes } = installation.server({ UNDERWRIGHT_SANDBOX_IDLE_SECONDS: '0' });
      const chatId = newId('chat');
      const [one, two] = await Promise.all([chat(chatId), chat(chatId)]);
      expect(one.sandbox).toBe(two.sandbox);
      await one.release().then(one.release);
      expect(sandboxes.has(chatId)).toBe(true);
      await two.release();
      expect(sandboxes.has(chatId)).toBe(false);

      const briefly = installation.server({ UNDERWRIGHT_SANDBOX_IDLE_SECONDS: '0.05' });
      await (await briefly.chat(chatId)).release();
      await eventually(() => expect(briefly.sandboxes.has(chatId)).toBe(false));
    });

    it('queues at the cap, and makes room by saving and ending an idle sandbox', async () => {
      const { chat, sandboxes } = installation.server({ UNDERWRIGHT_SANDBOX_MAX: '1' });
      const first = await chat();
      await first.sh('echo mine > file');
      const [impatience, onProgress] = [new AbortController(), vi.fn()];
      const impatient = chat(undefined, { signal: impatience.signal });
      const patient = chat(undefined, { onProgress });
      await eventually(async () => expect(await sandboxes.status(null)).toMatchObject({ running: 1, waiting: 2 }));
      expect(onProgress).toHaveBeenCalledWith('Waiting for a free sandbox');
      impatience.abort(new Error('Stopped'));
      await expect(impatient).rejects.toThrow('Stopped');

      await first.release();
      await (await patient).release();
      expect(await (await chat(first.id)).sh('cat file')).toBe('mine');
    });
  });
}
