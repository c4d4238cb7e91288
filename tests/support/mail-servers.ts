import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { simpleParser } from 'mailparser';
import { createTransport } from 'nodemailer';
import { packagePath } from '../../src/platform/package-path.ts';
import { freePort, startService } from './servers.ts';

/** The password of every mailbox, and the only OAuth token that the servers take. */
export const MAIL_SECRET = 'open-sesame';

/** A real Dovecot and a real SMTP server on loopback, over the same Maildirs. `npm test` installs both. */
export async function startMailServers() {
  const folder = mkdtempSync(join(tmpdir(), 'underwright-mail-'));
  // Dovecot refuses to open mail as root.
  const user = process.getuid() === 0 ? ['nobody'] : [];
  const id = (flag) => String(execFileSync('id', [flag, ...user])).trim();
  const options = { uid: Number(id('-u')), gid: Number(id('-g')), cwd: folder };
  chownSync(folder, options.uid, options.gid);
  const certificate = join(folder, 'certificate.pem');
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -subj /CN=localhost';
  execFileSync('openssl', [...request.split(' '), '-out', certificate], { ...options, stdio: 'ignore' });
  const [imapPort, tlsPort, smtpPort] = [await freePort(), await freePort(), await freePort()];
  const config = join(folder, 'dovecot.conf');
  writeFileSync(config, dovecotConfig(folder, imapPort, tlsPort, id('-un'), id('-gn')));
  // The checkout may be closed to that user.
  const script = readFileSync(packagePath('tests/support/smtp_server.py'), 'utf8');

  const start = (port, program, args) =>
    startService({ program, args, options, signal: 'SIGTERM', isUp: () => greets(port) });
  const [imap, smtp] = await Promise.all([
    start(imapPort, existsSync('/usr/sbin/dovecot') ? '/usr/sbin/dovecot' : 'dovecot', ['-F', '-c', config]),
    start(smtpPort, '/usr/bin/python3', ['-c', script, String(smtpPort), folder, MAIL_SECRET]),
  ]);
  const outside = createTransport({ host: '127.0.0.1', port: smtpPort, ignoreTLS: true });
  const loopback = { host: '127.0.0.1', security: 'none' };
  return {
    imap,
    smtp,
    /** Settings for the mailbox of this address at lender.example. */
    account: (address) => ({
      address,
      sign_in: 'password',
      imap: { ...loopback, port: imapPort },
      smtp: { ...loopback, port: smtpPort },
      trusted_server: 'mx.lender.example',
      allow_private: true,
    }),
    /** For a program that trusts `certificate`, in place of those servers. */
    encrypted: {
      imap: { host: 'localhost', port: tlsPort, security: 'tls' },
      smtp: { host: 'localhost', port: smtpPort, security: 'starttls' },
    },
    certificate,
    /** Sends a Nodemailer message as somebody outside would, and returns its Message-ID. */
    send: async (mail) => (await outside.sendMail(mail)).messageId,
    /** What has been delivered to an address that no IMAP client reads. */
    delivered(address) {
      const box = join(folder, address, 'new');
      const files = existsSync(box) ? readdirSync(box).sort() : [];
      return Promise.all(files.map((file) => simpleParser(readFileSync(join(box, file)))));
    },
    /** Loses a mailbox's numbers, as restoring it from a backup does. */
    renumber(address) {
      const own = readdirSync(join(folder, address)).filter((file) => /^dovecot(-uidlist|\.)/.test(file));
      for (const file of own) rmSync(join(folder, address, file));
    },
    async stop() {
      await Promise.all([imap.stop(), smtp.stop()]);
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

async function greets(port) {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'data').finally(() => socket.destroy());
}

function dovecotConfig(folder, port, tlsPort, user, group) {
  return `
    protocols = imap
    listen = 127.0.0.1
    ssl_cert = <${folder}/certificate.pem
    ssl_key = <${folder}/key.pem
    ssl_dh =
    base_dir = ${folder}/run
    state_dir = ${folder}/state
    log_path = ${folder}/dovecot.log
    default_internal_user = ${user}
    default_internal_group = ${group}
    default_login_user = ${user}
    first_valid_uid = 1
    auth_mechanisms = plain xoauth2
    auth_failure_delay = 0
    mail_location = maildir:${folder}/%u
    passdb {
      driver = static
      args = password=${MAIL_SECRET}
    }
    userdb {
      driver = static
      args = uid=${user} gid=${group} home=${folder}/%u
    }
    service anvil {
      chroot =
      unix_listener anvil-auth-penalty {
        mode = 0
      }
    }
    service imap-login {
      chroot =
      inet_listener imap {
        port = ${port}
      }
      inet_listener imaps {
        port = ${tlsPort}
      }
    }
  `;
}
