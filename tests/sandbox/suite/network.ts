import { execFileSync } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { writeSetting } from '../../../src/platform/settings.ts';
import { listHostVisits } from '../../../src/sandbox/network/host-log.ts';
import { sandboxSetting } from '../../../src/sandbox/settings.ts';
import { wheel } from '../support/fixture.ts';
import { listen, standInInternet } from '../support/internet.ts';

const NAMES = {
  'site.test': ['93.184.216.34'],
  'other.test': ['93.184.216.35'],
  'intranet.test': ['93.184.216.34', '10.0.0.5'],
  'self.test': ['93.184.216.99'],
  'mirror.test': ['10.0.0.7'],
  'proxy.test': ['10.0.0.8'],
};
const LARGE = randomBytes(6_000_000);
const PACKAGE = wheel('house-style', '1.0', { 'house_style.py': 'colour = "teal"' });
const basic = (text) => `Basic ${Buffer.from(text).toString('base64')}`;

function answer(request, response) {
  if (request.headers.host === 'mirror.test') {
    if (request.headers.authorization !== basic('reader:s3cr@t')) return response.writeHead(401).end();
    if (request.url.endsWith('.whl')) return response.end(PACKAGE.content);
    const link = `<a href="https://reader:s3cr%40t@mirror.test/files/${PACKAGE.name}">${PACKAGE.name}</a>`;
    return response.writeHead(200, { 'content-type': 'text/html' }).end(link);
  }
  if (request.url === '/large') return response.end(LARGE);
  if (request.url === '/echo') return request.pipe(response);
  if (request.url === '/endless') return response.write('begun');
  if (request.url === '/inward') return response.writeHead(302, { location: 'http://intranet.test/' }).end();
  return response.end(`hello from ${request.headers.host}`);
}

export function networkTests(installation) {
  describe('network', () => {
    let [bundle, pem] = [];
    beforeAll(() => {
      const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(installation.platform.config.dataDir, name));
      const make = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test -days 2'.split(
        ' ',
      );
      const names = 'subjectAltName=DNS:site.test,DNS:mirror.test';
      execFileSync('openssl', [...make, '-addext', names, '-keyout', key, '-out', cert], { stdio: 'ignore' });
      pem = readFileSync(key, 'utf8') + readFileSync(cert, 'utf8');
      bundle = cert;
      writeFileSync(bundle, pem);
    });

    async function connected(env = {}, ports = {}) {
      const internet = standInInternet(NAMES, {
        80: await listen(createServer(answer)),
        443: await listen(createSecureServer({ key: pem, cert: pem }, answer)),
        ...ports,
      });
      const unproxied = { http_proxy: '', https_proxy: '', HTTP_PROXY: '', HTTPS_PROXY: '', no_proxy: '' };
      const pip = { PIP_CONFIG_FILE: '/dev/null', PIP_INDEX_URL: 'https://reader:s3cr%40t@mirror.test/simple' };
      const chat = await installation.server({ ...unproxied, ...pip, PIP_CERT: bundle, ...env }, internet).chat();
      const curl = async (options) => {
        const { stdout, stderr } = await chat.run(`curl -sS ${options}`);
        return (stdout.text + stderr.text).trim();
      };
      return { chat, internet, curl };
    }

    function setPolicy(settings) {
      const write = (value) =>
        writeSetting(
          installation.platform,
          installation.organisationId,
          sandboxSetting,
          sandboxSetting.schema.parse(value),
        );
      onTestFinished(() => write({}));
      return write(settings);
    }

    it("serves curl and Python's clients, to the address that was checked, and logs the hosts", async () => {
      const { chat, internet, curl } = await connected();
      expect(await curl('http://site.test/')).toBe('hello from site.test');
      expect([internet.resolved, internet.dialled]).toEqual([['site.test'], ['93.184.216.34 80']]);
      await chat.sh(
        'curl -sS https://site.test/large -o large; curl -sS --data-binary @large http://site.test/echo -o echoed',
      );
      const printed = await chat.python(`import hashlib, requests, urllib.request
print(hashlib.md5(open("echoed", "rb").read()).hexdigest(), requests.get("https://site.test").text)
print([len(urllib.request.urlopen(f"{scheme}://site.test/large").read()) for scheme in ("http", "https") * 2])`);
      expect(printed).toBe(
        `${createHash('md5').update(LARGE).digest('hex')} hello from site.test\n[${Array(4).fill(LARGE.length).join(', ')}]`,
      );
      expect(await curl('http://nowhere.test')).toBe('Could not connect: ENOTFOUND');

      await curl('https://intranet.test');
      await chat.release();
      const visits = await listHostVisits(installation.platform.db, installation.organisationId, chat.id);
      expect(
        visits.map(({ host, port, allowed, requests }) => `${host} ${port} ${allowed} ${requests}`).sort(),
      ).toEqual(['intranet.test 443 false 1', 'nowhere.test 80 true 1', 'site.test 443 true 4', 'site.test 80 true 4']);
    });

    it('refuses a name with any private address, also after a redirect', async () => {
      const { internet, curl } = await connected();
      for (const target of [
        'http://intranet.test',
        'http://self.test',
        '-L http://site.test/inward',
        'http://mirror.test',
      ]) {
        expect(await curl(target)).toMatch(/is not a public address/);
      }
      expect(await curl('https://intranet.test')).toMatch(/403/);
      expect(internet.dialled).toEqual(['93.184.216.34 80']);
    });

    it("applies the organisation's policy to a running sandbox, before any look-up", async () => {
      const { internet, curl } = await connected();
      await setPolicy({ network: 'allowlist', allowed_hosts: ['site.test'] });
      expect(await curl('http://site.test')).toMatch(/^hello/);
      expect(await curl('http://other.test')).toMatch(/not among the hosts/);
      await setPolicy({ network: 'off' });
      expect(await curl('http://site.test')).toMatch(/turned the network off/);
      expect(await curl('$PIP_INDEX_URL/house-style/')).toMatch(/turned the network off/);
      expect(internet.resolved).toEqual(['site.test']);
    });

    it("leaves a sensitive chat only pip, through the company's mirror and without its credentials", async () => {
      const { chat, curl } = await connected();
      const onOutput = () => chat.sandbox.setNetwork({ sensitive: true, opened: false });
      expect((await chat.run('curl -sN http://site.test/endless', { onOutput })).exitCode).toBe(18);
      expect(await curl('http://site.test')).toMatch(/only pip has the network/);
      expect(await curl('https://mirror.test')).toMatch(/403/);
      expect(await curl('-d secret $PIP_INDEX_URL/')).toMatch(/read-only/);

      const seen = await chat.sh(
        'pip install house-style; env; curl -s $PIP_INDEX_URL/x/; grep -c PRIVATE $SSL_CERT_FILE; true',
      );
      expect(seen).toMatch(/Successfully installed house-style[\s\S]*<a href="http:\/\/source-1[\s\S]*0$/);
      expect(seen).not.toMatch(/s3cr|reader/);

      chat.sandbox.setNetwork({ sensitive: true, opened: true });
      expect(await curl('http://site.test')).toMatch(/^hello/);
      await setPolicy({ sensitive_chats_may_open: false });
      expect(await curl('http://site.test')).toMatch(/only pip has the network/);
    });

    it("goes through the host's own proxy", async () => {
      const site = await listen(createSecureServer({ key: pem, cert: pem }, answer));
      const asked = [];
      const upstream = createServer().on('connect', (request, client) => {
        asked.push([request.url, request.headers['proxy-authorization']]);
        client.write('HTTP/1.1 200 OK\r\n\r\n');
        const remote = connect(site, '127.0.0.1').on('error', () => client.destroy());
        client
          .on('error', () => remote.destroy())
          .pipe(remote)
          .pipe(client);
      });
      const env = { https_proxy: 'http://me:pw@proxy.test:8080' };
      const { chat, internet, curl } = await connected(env, { 8080: await listen(upstream) });
      expect(await curl('https://site.test')).toBe('hello from site.test');
      expect(await curl('$PIP_INDEX_URL/house-style/')).toMatch(/\.whl/);
      expect(asked).toEqual(['93.184.216.34:443', 'mirror.test:443'].map((target) => [target, basic('me:pw')]));
      expect(new Set(internet.dialled)).toEqual(new Set(['10.0.0.8 8080']));
      expect(await chat.sh('env')).not.toMatch(/me:pw/);
    });
  });
}
