import { posix } from 'node:path';
import { SandboxError } from './sandbox-error.ts';

// Where things are inside a sandbox. The guest's side of this is guest/layout.py.
export const GUEST = '/opt/underwright/guest';
export const SNAPSHOT = '/opt/underwright/snapshot';
export const RUN = '/run/underwright';
export const PARSED = '/parsed';
/** Read-only. Holds the server's files for a moment, while the supervisor copies them. */
export const INBOX = '/opt/underwright/inbox';
export const CERTIFICATES = `${RUN}/certificates.pem`;
export const PROXY_PORT = 3128;

/** The host user that sandboxes run as when the server is root. Debian reserves the number and gives it to nobody. */
export const SANDBOX_USER = 65533;

export const SUPERVISOR_ARGUMENTS = [
  '-IS',
  '-c',
  `import sys; sys.path.insert(0, '${GUEST}'); from supervisor.main import main; main()`,
];

const PROXY = `http://127.0.0.1:${PROXY_PORT}`;
const NOT_PROXIED = 'localhost,127.0.0.1,::1';

/** All that a command inherits, with pip's settings. Nothing comes from the server's own environment. */
export const ENVIRONMENT = {
  HOME: '/root',
  PATH: `${RUN}/bin:/root/.venv/bin:/root/.local/bin:${SNAPSHOT}/bin:/usr/local/bin:/usr/bin:/bin`,
  LANG: 'C.UTF-8',
  TERM: 'dumb',
  PAGER: 'cat',
  // What a script printed before a time-out must not die in its buffer.
  PYTHONUNBUFFERED: '1',
  MATPLOTLIBRC: `${GUEST}/library/matplotlibrc`,
  MPLCONFIGDIR: '/root/.cache/matplotlib',
  OPENBLAS_NUM_THREADS: '1',
  PIP_DISABLE_PIP_VERSION_CHECK: '1',
  PIP_NO_INPUT: '1',
  PIP_PROGRESS_BAR: 'off',
  PIP_ROOT_USER_ACTION: 'ignore',
  SSL_CERT_FILE: CERTIFICATES,
  CURL_CA_BUNDLE: CERTIFICATES,
  REQUESTS_CA_BUNDLE: CERTIFICATES,
  http_proxy: PROXY,
  https_proxy: PROXY,
  no_proxy: NOT_PROXIED,
  HTTP_PROXY: PROXY,
  HTTPS_PROXY: PROXY,
  NO_PROXY: NOT_PROXIED,
};

export function absolutePath(path: string): string {
  if (path.includes('\0')) throw new SandboxError('refused', 'A path cannot contain a NUL character.');
  return posix.resolve('/tmp', path.replace(/^~(?=\/|$)/, '/root'));
}

/** Whether a path is in its one normal spelling and lies below the folder. */
export function isBelow(folder: string, path: string): boolean {
  return path.startsWith(`${folder}/`) && !/\/\.{0,2}(\/|$)|\0/.test(path);
}
