import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, chownSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { packagePath, packageVersion } from '../src/platform/package-path.ts';
import { createClient, eventually } from '../tests/support/client.ts';
import { call, openChat, startModel } from '../tests/support/model.ts';
import { sample } from '../tests/support/samples.ts';

// Installs what is committed, each time with an empty home folder, and so with empty caches.

const NOBODY = 65534;
const isRoot = process.getuid() === 0;
const { files, truth } = sample();
const exec = promisify(execFile);

const CHART = `
import json, matplotlib.pyplot as plt
months = json.load(open('/tmp/context/book_data.json'))['analytics']['months']
plt.bar([m['month'] for m in months], [m['true_revenue'] for m in months])
plt.savefig('/tmp/revenue.png')
print(f"{sum(m['true_revenue'] for m in months):.2f}")`;

let root;
let model;
beforeAll(async () => {
  root = mkdtempSync(join(tmpdir(), 'underwright-install-'));
  chmodSync(root, 0o755);
  await exec('git', ['clone', '--bare', '--quiet', '--no-hardlinks', packagePath(), join(root, 'underwright.git')]);
  model = await startModel();
  model.script('chart', [
    call('python', { code: CHART }),
    call('save_artifact', { path: '/tmp/revenue.png' }),
    ({ results }) => results.join('\n'),
  ]);
});
afterAll(async () => {
  await model.close();
  rmSync(root, { recursive: true, force: true });
});

/** The folder of another Node's programs, from conda-forge. */
async function nodeFolder(major) {
  if (process.versions.node.startsWith(`${major}.`)) return dirname(process.execPath);
  const prefix = join(root, `node${major}`);
  if (!existsSync(prefix))
    await exec('micromamba', ['create', '-yq', '-p', prefix, '-c', 'conda-forge', `nodejs=${major}`]);
  return join(prefix, 'bin');
}

async function newcomer({ node, ordinary }) {
  const home = mkdtempSync(join(root, 'home-'));
  const identity = ordinary && isRoot ? { uid: NOBODY, gid: NOBODY } : {};
  if (identity.uid) chownSync(home, NOBODY, NOBODY);
  const inherited = Object.entries(process.env).filter(([name]) => /CERT|CA_BUNDLE|PROXY|^PIP_/i.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    ...model.env,
    HOME: home,
    PORT: '0',
    PATH: `${await nodeFolder(node)}:/usr/bin:/bin:/usr/sbin:/sbin`,
  };
  const options = { ...identity, env, cwd: home };
  const sh = (line) => exec('sh', ['-c', line], options);
  await sh("git config --global safe.directory '*'");
  expect((await sh('node --version')).stdout).toMatch(new RegExp(`^v${node}\\.`));
  return { sh, serve: (line) => serve(line, options) };
}

async function serve(line, options) {
  const child = spawn('sh', ['-c', line], { ...options, detached: true });
  const closed = once(child, 'close');
  let output = '';
  const collect = (chunk) => {
    output += chunk;
  };
  child.stdout.on('data', collect);
  child.stderr.on('data', collect);
  const stop = async () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGINT');
    await closed;
  };
  onTestFinished(stop);
  await eventually(() => /running at \S+\s/.test(output) || child.exitCode !== null, { timeoutMs: 900_000 });
  expect(output).toContain('running at');
  return { browser: createClient(/running at (\S+)/.exec(output)[1]), output, stop };
}

async function doTheMainJob(browser) {
  expect(await (await browser.send('GET', '/')).text()).toContain('<script type="module"');
  await browser.post('/api/setup', { name: 'New', email: 'new@example.com', password: 'a long enough one' });
  await browser.untilRead((await browser.post('/api/books/sample')).id);
  const reply = await (await openChat(browser, { book_id: await browser.bookOf(files) })).say(
    'chart true revenue by month',
  );
  expect(reply.text).toContain(truth.analytics.true_revenue.toFixed(2));
  const chart = await browser.send('GET', /\/api\/assets\/[\w.-]+\.png/.exec(reply.text)[0]);
  expect(chart.headers.get('content-type')).toBe('image/png');
}

test.each([
  { node: 20, ordinary: false },
  { node: 24, ordinary: true },
])(
  'a fresh clone does the main job on Node $node (ordinary user: $ordinary), and starts again at once',
  async (who) => {
    const user = await newcomer(who);
    await user.sh(`git clone --quiet ${root}/underwright.git clone`);
    const first = await user.serve('cd clone && npm start');
    expect(first.output).toContain('Installing packages');
    await doTheMainJob(first.browser);
    await first.stop();
    expect((await user.serve('cd clone && npm start')).output).not.toMatch(/Installing|Building/);
  },
);

test('a tarball from npm pack, installed globally by root on Node 24, does the main job', async () => {
  const user = await newcomer({ node: 24, ordinary: false });
  await user.sh(
    `git clone --quiet ${root}/underwright.git clone && cd clone && npm ci && npm pack --pack-destination .. && cd .. && rm -rf clone`,
  );
  await user.sh(`npm install --global --prefix "$HOME/prefix" ./underwright-${packageVersion()}.tgz`);
  await doTheMainJob((await user.serve('prefix/bin/underwright serve')).browser);
  await user.sh('prefix/bin/underwright doctor');
});

test('an install from a git address, by an ordinary user on Node 20, does the main job', async () => {
  const user = await newcomer({ node: 20, ordinary: true });
  await user.sh(`mkdir project && cd project && npm init --yes && npm install git+file://${root}/underwright.git`);
  await doTheMainJob((await user.serve('project/node_modules/.bin/underwright serve')).browser);
});
