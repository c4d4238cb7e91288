import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import { runsQuietly, succeeds } from './run.mjs';

/**
 * @typedef {object} Need
 * @property {string} name
 * @property {string} probe A line of shell that succeeds when it is there.
 * @property {Partial<Record<keyof typeof INSTALLERS, string>>} packages
 */

const INSTALLERS = {
  'apt-get': 'apt-get update -q && DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends',
  dnf: 'dnf install -y',
  pacman: 'pacman -S --needed --noconfirm',
};

/** @type {Need[]} */
export const FOR_THE_SANDBOX = [
  { ...namedAlike('curl'), probe: 'test -x /usr/bin/curl' },
  {
    name: 'bubblewrap',
    probe: 'command -v bwrap',
    packages: { 'apt-get': 'bubblewrap', dnf: 'bubblewrap', pacman: 'bubblewrap' },
  },
  {
    name: 'Python with venv',
    probe: '/usr/bin/python3 -c "import ensurepip, venv"',
    packages: { 'apt-get': 'python3 python3-venv', dnf: 'python3', pacman: 'python' },
  },
];

/** @type {Need[]} */
export const FOR_THE_TESTS = [
  ...FOR_THE_SANDBOX,
  {
    name: 'Chromium',
    probe: 'test -n "$CHROMIUM_PATH" || command -v chromium || command -v chromium-browser || command -v google-chrome',
    packages: { 'apt-get': 'chromium fonts-liberation', dnf: 'chromium', pacman: 'chromium' },
  },
  {
    name: 'LibreOffice Calc',
    probe: 'test -e "$(dirname "$(readlink -f "$(command -v soffice)")")/scalc"',
    packages: { 'apt-get': 'libreoffice-calc', dnf: 'libreoffice-calc', pacman: 'libreoffice-still' },
  },
  {
    name: 'openpyxl',
    probe: '/usr/bin/python3 -c "import openpyxl"',
    packages: { 'apt-get': 'python3-openpyxl', dnf: 'python3-openpyxl', pacman: 'python-openpyxl' },
  },
  {
    name: 'Dovecot',
    probe: 'test -x /usr/lib/dovecot/imap || test -x /usr/libexec/dovecot/imap',
    packages: { 'apt-get': 'dovecot-imapd', dnf: 'dovecot', pacman: 'dovecot' },
  },
  {
    name: 'aiosmtpd',
    probe: '/usr/bin/python3 -c "import aiosmtpd"',
    packages: { 'apt-get': 'python3-aiosmtpd', dnf: 'python3-aiosmtpd', pacman: 'aiosmtpd' },
  },
  namedAlike('openssl'),
];

/** @type {Need[]} */
export const FOR_THE_BENCHMARKS = [
  ...FOR_THE_TESTS,
  {
    name: 'pdftotext',
    probe: 'command -v pdftotext',
    packages: { 'apt-get': 'poppler-utils', dnf: 'poppler-utils', pacman: 'poppler' },
  },
  { name: 'ripgrep', probe: 'command -v rg', packages: { 'apt-get': 'ripgrep', dnf: 'ripgrep', pacman: 'ripgrep' } },
  ...['rsync', 'socat', 'podman', 'crun'].map(namedAlike),
];

/**
 * A program whose package has its name everywhere.
 * @param {string} name
 * @returns {Need}
 */
function namedAlike(name) {
  return { name, probe: `command -v ${name}`, packages: { 'apt-get': name, dnf: name, pacman: name } };
}

const APPARMOR_SWITCH = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';
const APPARMOR_PROFILE = '/etc/apparmor.d/bwrap-userns-restrict';
const APPARMOR_STEP = `cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict ${APPARMOR_PROFILE} && apparmor_parser -r ${APPARMOR_PROFILE}`;

/**
 * Installs what is missing: at once as root, after asking at a terminal, and otherwise by printing the command.
 * @param {Need[]} needs
 * @returns {Promise<boolean>} Whether all of it is there now.
 */
export async function seeTo(needs) {
  const missing = needs.filter(({ probe }) => !succeeds(probe));
  if (needsAppArmorStep())
    missing.push({
      name: 'an AppArmor profile for bubblewrap',
      probe: 'false',
      packages: { 'apt-get': 'apparmor-profiles' },
    });
  if (missing.length === 0) return true;

  console.error(`Missing: ${missing.map(({ name }) => name).join(', ')}.`);
  const command = installCommand(missing);
  if (!command) {
    console.error('Install these with your system’s package manager.');
    return false;
  }
  if (process.getuid?.() === 0) {
    console.error('Installing them…');
    return runsQuietly('sh', '-c', command);
  }
  console.error(`This installs them:\n\n  sudo sh -c '${command}'\n`);
  return (await agrees('Run it now?')) && spawnSync('sudo', ['sh', '-c', command], { stdio: 'inherit' }).status === 0;
}

/**
 * @param {Need[]} missing
 * @returns {string | null}
 */
function installCommand(missing) {
  const managers = /** @type {(keyof typeof INSTALLERS)[]} */ (Object.keys(INSTALLERS));
  const manager = managers.find((name) => succeeds(`command -v ${name}`));
  if (!manager || missing.some(({ packages }) => !packages[manager])) return null;
  const install = `${INSTALLERS[manager]} ${missing.map(({ packages }) => packages[manager]).join(' ')}`;
  return needsAppArmorStep() ? `${install} && ${APPARMOR_STEP}` : install;
}

/**
 * Ubuntu 24.04 takes from user namespaces the rights that bubblewrap needs, unless a profile gives them back.
 * @returns {boolean}
 */
function needsAppArmorStep() {
  const restricted = existsSync(APPARMOR_SWITCH) && readFileSync(APPARMOR_SWITCH, 'utf8').trim() === '1';
  return restricted && existsSync('/etc/apparmor.d') && !succeeds('grep -rqs /usr/bin/bwrap /etc/apparmor.d');
}

/**
 * @param {string} question
 * @returns {Promise<boolean>}
 */
async function agrees(question) {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [y/N] `).finally(() => terminal.close());
  return /^y/i.test(answer.trim());
}
