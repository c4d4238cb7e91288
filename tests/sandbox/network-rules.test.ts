import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { destinationOf, isPublicAddress } from '../../src/platform/network/addresses.ts';
import { readHostSettings } from '../../src/sandbox/network/host-settings.ts';
import { accessOf, refusalOf } from '../../src/sandbox/network/policy.ts';
import { sandboxSettingsSchema } from '../../src/sandbox/settings.ts';

const words = (text) => text.trim().split(/\s+/);

describe('address rules', () => {
  it.each(
    words(`0.0.0.0 0.1.2.3 10.1.2.3 100.64.0.1 100.100.100.200 127.0.0.1 127.255.255.254 168.63.129.16 169.254.169.254
      172.16.0.1 172.31.255.255 192.0.0.192 192.0.2.1 192.168.1.1 198.18.0.1 203.0.113.1 224.0.0.1 240.0.0.1
      255.255.255.255 :: ::1 ::127.0.0.1 ::ffff:127.0.0.1 ::ffff:a9fe:a9fe ::ffff:0:a00:1 64:ff9b::10.0.0.1 64:ff9b:1::1
      100::1 2001::1 2001:db8::1 2002:a00:1::1 fc00::1 fd00:ec2::254 fe80::1 fe80::1%eth0 fec0::1 ff02::1 example.com`),
  )('refuses %s', (address) => {
    expect(isPublicAddress(address)).toBe(false);
  });

  it.each(words('1.1.1.1 172.32.0.1 100.128.0.1 2606:4700::1111 ::ffff:1.1.1.1 64:ff9b::1.1.1.1'))(
    'allows %s',
    (address) => {
      expect(isPublicAddress(address)).toBe(true);
    },
  );

  it("refuses the machine's own public addresses, however spelt", () => {
    const own = ['1.1.1.1', '2606:4700:0:0::1111'];
    for (const address of ['1.1.1.1', '::ffff:101:101', '2606:4700::1111'])
      expect(isPublicAddress(address, own)).toBe(false);
  });

  it.each([
    ['http://2130706433', '127.0.0.1', 80],
    ['https://0x7f.1', '127.0.0.1', 443],
    ['http://[::FFFF:10.0.0.1]:81', '::ffff:a00:1', 81],
    ['https://site.test@Example.COM.:80', 'example.com', 80],
  ])('reads %s as %s', (url, host, port) => {
    expect(destinationOf(new URL(url))).toEqual({ host, port });
  });
});

describe('policy', () => {
  it.each([
    [{}, false, false, 'open'],
    [{}, true, false, 'pip_only'],
    [{}, true, true, 'open'],
    [{ sensitive_chats_may_open: false }, true, true, 'pip_only'],
    [{ network: 'allowlist' }, true, false, 'pip_only'],
    [{ network: 'allowlist' }, true, true, 'allowlist'],
    [{ network: 'off' }, true, false, 'off'],
    [{ network: 'off' }, false, true, 'off'],
  ])('%j with sensitive %s and opened %s is %s', (settings, sensitive, opened, mode) => {
    expect(accessOf(sandboxSettingsSchema.parse(settings), { sensitive, opened }).mode).toBe(mode);
  });

  it('matches whole names, and subdomains only by a star', () => {
    const access = { mode: 'allowlist', allowedHosts: ['a.test', '*.b.test'] };
    const hosts = words('a.test x.a.test xa.test a.test.evil.test b.test x.b.test x.y.b.test xb.test');
    expect(hosts.filter((host) => refusalOf(access, host) === null)).toEqual(['a.test', 'x.b.test', 'x.y.b.test']);
  });
});

describe("the host's settings", () => {
  it("reads pip's files, the environment above them, and .netrc", async () => {
    const HOME = await mkdtemp(join(tmpdir(), 'home-'));
    onTestFinished(() => rm(HOME, { recursive: true }));
    const PIP_CONFIG_FILE = join(HOME, 'pip.conf');
    const lines = [
      '[global]',
      '; note',
      'index-url = https://file.test/simple',
      'extra_index_url =',
      '  https://a.test/x',
    ];
    const more = ['  https://b.test:8443/y', 'proxy: proxy.test:3128', '[download]', 'no-index = true'];
    await writeFile(PIP_CONFIG_FILE, [...lines, ...more].join('\r\n'));
    await writeFile(
      join(HOME, '.netrc'),
      'machine other.test login x password y\nmachine a.test\n login me\n password p@w',
    );

    const settings = await readHostSettings({
      HOME,
      PIP_CONFIG_FILE,
      PIP_INDEX_URL: 'https://env.test/s',
      NO_PROXY: '.A.test, b',
    });
    expect(settings.indexes.map(String)).toEqual([
      'https://env.test/s',
      'https://me:p%40w@a.test/x',
      'https://b.test:8443/y',
    ]);
    expect([String(settings.proxies.https), settings.notProxied]).toEqual(['http://proxy.test:3128/', ['a.test', 'b']]);
  });
});
