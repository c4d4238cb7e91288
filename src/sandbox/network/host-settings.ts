import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { rootCertificates } from 'node:tls';
import { pathToFileURL } from 'node:url';
import type { Env } from '../../platform/config.ts';

/** How this machine reaches packages and the internet. Addresses may hold credentials, and stay on the server. */
export interface HostSettings {
  /** The main index first. Empty if pip is told to use none. */
  indexes: URL[];
  findLinks: URL[];
  trustedHosts: string[];
  timeoutSeconds: string | undefined;
  proxies: { http: URL | null; https: URL | null };
  notProxied: string[];
  /** PEM. */
  certificates: string;
}

const DEFAULT_INDEX = 'https://pypi.org/simple';
const SYSTEM_BUNDLES = ['/etc/ssl/certs/ca-certificates.crt', '/etc/pki/tls/certs/ca-bundle.crt', '/etc/ssl/cert.pem'];
const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

export async function readHostSettings(env: Env): Promise<HostSettings> {
  const home = env.HOME ?? homedir();
  const pip = await readPipOptions(env, home);
  const netrc = await readOrEmpty(env.NETRC ?? join(home, '.netrc'));
  const locate = (text: string): URL => withNetrc(URL.canParse(text) ? new URL(text) : pathToFileURL(text), netrc);
  const indexes = [pip.get('index-url') || DEFAULT_INDEX, ...words(pip.get('extra-index-url'))];
  const proxyFor = (scheme: string): URL | null =>
    proxyUrl(env[`${scheme}_proxy`] || env[`${scheme.toUpperCase()}_PROXY`] || pip.get('proxy'));
  const bundles = [
    pip.get('cert'),
    env.SSL_CERT_FILE,
    env.REQUESTS_CA_BUNDLE,
    env.CURL_CA_BUNDLE,
    env.NODE_EXTRA_CA_CERTS,
  ];
  return {
    indexes: /^(1|true|yes|on)$/i.test(pip.get('no-index') ?? '') ? [] : indexes.map(locate),
    findLinks: words(pip.get('find-links')).map(locate),
    trustedHosts: words(pip.get('trusted-host')),
    timeoutSeconds: pip.get('timeout') ?? pip.get('default-timeout'),
    proxies: { http: proxyFor('http'), https: proxyFor('https') },
    notProxied: words((env.no_proxy ?? env.NO_PROXY)?.toLowerCase().replaceAll(',', ' ')).map((name) =>
      name.replace(/^\*?\./, ''),
    ),
    certificates: await readCertificates(bundles),
  };
}

/** pip's own order: system files, the user's, PIP_CONFIG_FILE, then the environment. */
async function readPipOptions(env: Env, home: string): Promise<Map<string, string>> {
  const files = [
    '/etc/xdg/pip/pip.conf',
    '/etc/pip.conf',
    join(home, '.pip/pip.conf'),
    join(env.XDG_CONFIG_HOME ?? join(home, '.config'), 'pip/pip.conf'),
    join(home, 'Library/Application Support/pip/pip.conf'),
    ...(env.PIP_CONFIG_FILE ? [env.PIP_CONFIG_FILE] : []),
  ];
  const texts = env.PIP_CONFIG_FILE === '/dev/null' ? [] : await Promise.all(files.map(readOrEmpty));
  const fromFiles = ['global', 'install'].flatMap((section) => texts.flatMap((text) => iniSection(text, section)));
  const fromEnv = Object.entries(env).flatMap(([name, value]): [string, string][] =>
    name.startsWith('PIP_') && value ? [[name.slice('PIP_'.length), value]] : [],
  );
  return new Map([...fromFiles, ...fromEnv].map(([name, value]) => [name.toLowerCase().replaceAll('_', '-'), value]));
}

function iniSection(text: string, wanted: string): [string, string][] {
  const options: [string, string][] = [];
  let section = '';
  for (const line of text.split(/\r?\n/).filter((candidate) => !/^\s*([#;]|$)/.test(candidate))) {
    section = /^\s*\[(.+)\]/.exec(line)?.[1] ?? section;
    if (section !== wanted) continue;
    const [, name, value = ''] = /^\s*([\w-]+)\s*(?:=|:(?=\s))(.*)$/.exec(line) ?? [];
    const last = options.at(-1);
    if (name) options.push([name, value.trim()]);
    else if (last && /^\s/.test(line)) last[1] = `${last[1]} ${line.trim()}`.trim();
  }
  return options;
}

function withNetrc(url: URL, netrc: string): URL {
  const entry = netrc.split(/\bmachine\s+/).find((text) => words(text)[0] === url.hostname);
  if (url.username || !entry) return url;
  url.username = encodeURIComponent(/\blogin\s+(\S+)/.exec(entry)?.[1] ?? '');
  url.password = encodeURIComponent(/\bpassword\s+(\S+)/.exec(entry)?.[1] ?? '');
  return url;
}

function proxyUrl(text: string | undefined): URL | null {
  const address = text?.includes('://') ? text : `http://${text}`;
  return text && URL.canParse(address) ? new URL(address) : null;
}

/** Only the certificates: a bundle can hold a private key as well. */
async function readCertificates(configured: (string | undefined)[]): Promise<string> {
  const paths = new Set([...SYSTEM_BUNDLES, ...configured].filter((path) => path !== undefined));
  const texts = await Promise.all([...paths].map(readOrEmpty));
  const hasSystemBundle = texts.slice(0, SYSTEM_BUNDLES.length).some(Boolean);
  const found = texts.flatMap((text) => text.match(CERTIFICATE) ?? []);
  return `${[...new Set([...found, ...(hasSystemBundle ? [] : rootCertificates)])].join('\n')}\n`;
}

function words(text = ''): string[] {
  return text.split(/\s+/).filter(Boolean);
}

function readOrEmpty(path: string): Promise<string> {
  return readFile(path, 'utf8').catch(() => '');
}
