import { strToU8, zipSync } from 'fflate';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { loadConfig } from '../../../src/platform/config.ts';
import { newId } from '../../../src/platform/ids.ts';
import { createSandboxes } from '../../../src/sandbox/sandboxes.ts';
import { openTestPlatform } from '../../support/platform.ts';

export const ORDINARY = { sensitive: false, opened: false };

/** Fails every attempt, so that no test can send anything anywhere by accident. */
const NO_INTERNET = {
  resolve: async () => Promise.reject(new Error('tests have no internet')),
  connect: async () => Promise.reject(new Error('tests have no internet')),
  ownAddresses: () => [],
};

/** An installation for one `describe`. `backend()` gives the variables that choose the back end. */
export function suiteInstallation(backend) {
  let opened = null;
  let shared = null;

  function open(env = {}, internet = NO_INTERNET) {
    const platform = { ...opened.platform, config: loadConfig({ ...opened.env, ...env }) };
    const sandboxes = createSandboxes(platform, internet);
    async function chat(chatId = newId('chat'), options = {}) {
      const lease = await sandboxes.acquire({
        chatId,
        organisationId: opened.organisationId,
        network: ORDINARY,
        ...options,
      });
      return chatOf(chatId, lease);
    }
    return { sandboxes, chat };
  }

  beforeAll(async () => {
    opened = await openTestPlatform(backend());
    // Only the snapshot's first build uses the real package index.
    const builder = createSandboxes(opened.platform);
    await builder.prepare(null).finally(() => builder.close());
    shared = open();
  });
  afterAll(async () => {
    await shared?.sandboxes.close();
    await opened?.close();
  });

  return {
    get platform() {
      return opened.platform;
    },
    get organisationId() {
      return opened.organisationId;
    },
    get env() {
      return opened.env;
    },
    get sandboxes() {
      return shared.sandboxes;
    },
    chat: (chatId, options) => shared.chat(chatId, options),
    /** Another server on the same database and files, for the length of one test. */
    server(env, internet) {
      const server = open(env, internet);
      onTestFinished(() => server.sandboxes.close());
      return server;
    },
  };
}

function chatOf(id, { sandbox, notice, release }) {
  const run = (command, options = {}) => sandbox.run({ command, timeoutSeconds: 90, ...options });
  return {
    id,
    sandbox,
    notice,
    release,
    run,
    /** What a command that must succeed prints. */
    async sh(command) {
      const { exitCode, stdout, stderr } = await run(command);
      expect(exitCode, stderr.text).toBe(0);
      return stdout.text.trim();
    },
    python(code) {
      return this.sh(heredoc(code));
    },
    /** The command lines of all its processes. */
    processes() {
      return this.sh(
        `for p in /proc/[0-9]*; do [ $p = /proc/$$ ] || tr '\\0' ' ' < $p/cmdline; echo; done 2>/dev/null`,
      );
    },
  };
}

export function heredoc(code) {
  return `python3 - <<'EOF'\n${code}\nEOF`;
}

/** Aborts once the command has printed this text, so that no test depends on timing. */
export function abortOn(marker) {
  const controller = new AbortController();
  return { signal: controller.signal, onOutput: (text) => text.includes(marker) && controller.abort() };
}

/** A minimal wheel, as its file name and content. */
export function wheel(name, version, files) {
  const stem = `${name.replaceAll('-', '_')}-${version}`;
  const all = {
    ...files,
    [`${stem}.dist-info/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n`,
    [`${stem}.dist-info/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
    [`${stem}.dist-info/RECORD`]: '',
  };
  const content = zipSync(Object.fromEntries(Object.entries(all).map(([path, text]) => [path, strToU8(text)])));
  return { name: `${stem}-py3-none-any.whl`, content };
}

export async function listBlobs(platform, prefix) {
  const keys = [];
  for await (const key of platform.blobs.list(prefix)) keys.push(key);
  return keys;
}
