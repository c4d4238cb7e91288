import { createHash, randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { beforeAll, describe, expect, it, vi } from 'vitest';

const md5 = (text) => createHash('md5').update(text).digest('hex');
const stored = (path, text) => ({ path, version: text, md5: md5(text), read: vi.fn(async () => Buffer.from(text)) });

export function fileTests(installation) {
  describe('files', () => {
    let chat = null;
    beforeAll(async () => {
      chat = await installation.chat();
    });
    const read = (path) => chat.sandbox.readFile(path, { maxBytes: 50_000_000 });

    it('shares one filesystem with the shell, whatever the name or size', async () => {
      const content = randomBytes(9_000_001);
      await chat.sandbox.writeFile('résumé 報告/a "b"\n.bin', content);
      await chat.sh('cp résumé*/a* copy.bin');
      expect((await read('/tmp/copy.bin')).equals(content)).toBe(true);
      await chat.sandbox.makeDirectory('~/one/two');
      await chat.sandbox.writeFile('/root/one/two/empty', '');
      expect(await read('~/one/two/empty')).toHaveLength(0);
    });

    it.each([
      ['ln -s /etc/passwd odd', 'odd', 'not_a_file', /a symbolic link/],
      ['mkfifo odd', 'odd', 'not_a_file', /a named pipe/],
      ['mkdir odd', 'odd', 'not_a_file', /a folder/],
      ['true', '/dev/zero', 'not_a_file', /a device/],
      ['true', '/proc/self/mem', 'not_a_file', /a kernel interface/],
      ['truncate -s 10G odd', 'odd', 'too_large', /10,737,418,240 bytes/],
      ['true', 'odd', 'not_found', /\/tmp\/odd: No such file/],
    ])('refuses to read after `%s`: %s', async (command, path, code, message) => {
      await chat.sh(`rm -rf odd; ${command}`);
      await expect(read(path)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
    });

    it('explains a write that cannot be made, and carries on', async () => {
      await chat.sh('mkfifo pipe');
      await expect(chat.sandbox.writeFile('/usr/new', Buffer.alloc(2e6))).rejects.toThrow(/Read-only/);
      await expect(chat.sandbox.writeFile('pipe', 'x')).rejects.toThrow(/named pipe/);
      await expect(chat.sandbox.writeFile('a\0b', 'x')).rejects.toThrow(/NUL/);
      expect(await chat.sh('echo fine')).toBe('fine');
    });

    it('places only what is new, repairs on request, and withdraws what is no longer listed', async () => {
      const [a, b] = [stored('/tmp/documents/a.pdf', 'A'), stored('/tmp/documents/b.pdf', 'B')];
      const options = { within: '/tmp/documents', repair: true };
      await chat.sandbox.place([a, b], options);
      await chat.sh('echo changed > documents/a.pdf; echo mine > documents/notes.txt');
      await chat.sandbox.place([a, b], options);
      expect([a.read.mock.calls.length, b.read.mock.calls.length]).toEqual([2, 1]);
      await chat.sandbox.place([a], options);
      expect(await chat.sh('ls documents; cat documents/a.pdf')).toBe('a.pdf\nnotes.txt\nA');
      await expect(chat.sandbox.place([stored('/tmp/../root/x', '')])).rejects.toThrow(/not a path under/);
    });

    it('keeps /parsed read-only', async () => {
      const [a, b] = [stored('/parsed/tmp/é/a.pdf.md', '# A'), stored('/parsed/tmp/b.pdf.md', '# B')];
      await chat.sandbox.place([a, b]);
      for (const attempt of ['echo x >', 'rm -f', 'chmod 666']) {
        expect((await chat.run(`${attempt} /parsed/tmp/b.pdf.md`)).exitCode).not.toBe(0);
      }
      await chat.sandbox.place([stored(a.path, '# A2')], { within: '/parsed' });
      expect(await chat.sh('cat $(find /parsed -type f)')).toBe('# A2');
    });

    it('scans a folder, leaving out caches and naming what it skips', async () => {
      await chat.sh(`mkdir -p s/empty s/__pycache__ s/d && cd s && printf hi > d/é.txt && touch __pycache__/x.pyc
        ln -s /etc link; mkfifo pipe; truncate -s 10G huge`);
      const { files, emptyFolders, skipped } = await chat.sandbox.scan('/tmp/s');
      expect(files.toSorted((x, y) => x.size - y.size)).toEqual([
        { path: 'd/é.txt', size: 2, md5: md5('hi') },
        { path: 'huge', size: 10 * 2 ** 30, md5: null },
      ]);
      expect([emptyFolders, skipped.toSorted()]).toEqual([['empty'], ['link', 'pipe']]);
    });

    it('mirrors stored files as copies of its own, and reports one that is missing', async () => {
      const { blobs } = installation.platform;
      const blob = (key) => ({ path: key, md5: md5(key), read: () => blobs.get(key), localPath: blobs.localPath(key) });
      await Promise.all(['one', 'in/two'].map((key) => blobs.put(key, Buffer.from(key))));
      await chat.sandbox.mirror('/tmp/m', [blob('one'), blob('in/two')]);
      expect((await chat.sandbox.scan('/tmp/m')).files).toContainEqual({ path: 'in/two', size: 6, md5: md5('in/two') });
      expect(await chat.sh('cat m/one m/in/two; echo edited > m/one; ls /opt/underwright/inbox; true')).toBe(
        'onein/two',
      );
      expect(String(await blobs.get('one'))).toBe('one');
      await expect(chat.sandbox.mirror('/tmp/m', [blob('absent')])).rejects.toThrow(/no such stored file/);
    });

    it('mirrors any tree over any edits, moving only what differs', async () => {
      const path = fc.constantFrom('a', 'b', 'd/a', 'd/é b', 'd/e/f', 'g/h');
      const tree = fc.dictionary(path, fc.constantFrom('1', '2', '33'));
      const place = fc.oneof(path, fc.constantFrom('d', 'd/e', 'g', 'a/x'));
      const verb = fc.constantFrom(
        'printf 2 >',
        'rm -rf',
        'mkdir -p',
        'touch',
        'ln -s /tmp/copy.bin',
        'mkfifo z; mv z',
      );
      const edits = fc.array(fc.tuple(verb, place), { maxLength: 4 });
      const onDisk = async () => {
        const lines = await chat.sh(
          'cd ~/workspace; find . -type f -printf "%P\\n" | while read f; do echo "$f=$(cat "$f")"; done',
        );
        return Object.fromEntries(
          lines
            .split('\n')
            .filter(Boolean)
            .map((line) => line.split('=')),
        );
      };
      const scanned = async () =>
        (await chat.sandbox.scan('/root/workspace')).files.map((file) => [file.path, file.md5]);
      const hashed = (texts) => Object.entries(texts).map(([name, text]) => [name, md5(text)]);

      await chat.sandbox.mirror('/root/workspace', []);
      const property = fc.asyncProperty(edits, tree, async (changes, wanted) => {
        const commands = changes.map(([action, target]) => `[ -p '${target}' ] || ${action} '${target}'`);
        await chat.run(`cd ~/workspace\n${commands.join('\n')}`);
        const before = await onDisk();
        expect((await scanned()).sort()).toEqual(hashed(before).sort());

        const files = Object.entries(wanted).map(([name, text]) => stored(name, text));
        await chat.sandbox.mirror('/root/workspace', files, ['kept']);
        expect(await onDisk()).toEqual({ ...wanted });
        for (const file of files) expect(file.read).toHaveBeenCalledTimes(before[file.path] === file.version ? 0 : 1);
        expect(await chat.sandbox.scan('/root/workspace')).toMatchObject({ emptyFolders: ['kept'], skipped: [] });
      });
      await fc.assert(property, { seed: 5, numRuns: 30 });
      await expect(chat.sandbox.mirror('/root/workspace', [stored('../x', '')])).rejects.toThrow(/not a path inside/);
    });
  });
}
