import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { AppError, codeOf, messageOf } from '../../platform/errors.ts';
import { isPublicAddress, mayConnect } from '../../platform/network/addresses.ts';
import { SECOND } from '../../platform/time.ts';
import type { MailServer } from './account.ts';

export const TIMEOUTS = { connectionTimeout: 15 * SECOND, greetingTimeout: 15 * SECOND, socketTimeout: 120 * SECOND };

interface Destination {
  /** The address that was checked, so that DNS cannot change it before the connection. */
  host: string;
  port: number;
  secure: boolean;
  /** The name that the certificate must bear. */
  servername: string | undefined;
}

export async function checkedDestination(server: MailServer, allowPrivate: boolean): Promise<Destination> {
  const { host, port, security } = server;
  const found = await lookup(host, { all: true });
  if (!found.every(({ address }) => mayConnect(address, allowPrivate))) {
    throw new AppError('invalid_input', `${host} is not a public address. If it is your own, allow private servers.`);
  }
  if (security === 'none' && found.some(({ address }) => isPublicAddress(address))) {
    throw new AppError('invalid_input', `${host} is on the internet, so the connection needs TLS or STARTTLS.`);
  }
  const { address = host } = found.find(({ family }) => family === 4) ?? found[0] ?? {};
  return { host: address, port, secure: security === 'tls', servername: isIP(host) ? undefined : host };
}

/** What ImapFlow and Nodemailer add to their errors. */
export interface MailFailure {
  authenticationFailed?: boolean;
  responseText?: string;
  response?: unknown;
  responseCode?: number;
}

export function explainFailure(protocol: 'IMAP' | 'SMTP', { host, port }: MailServer, error: unknown): AppError {
  if (error instanceof AppError) return error;
  const { authenticationFailed, responseText, response } = Object(error) as MailFailure;
  const said = responseText ?? (typeof response === 'string' ? response : null);
  const what = authenticationFailed || codeOf(error) === 'EAUTH' ? 'refused the sign-in' : said ? 'refused' : 'failed';
  const cause = (said ?? messageOf(error)).replace(/\s+/g, ' ').trim().slice(0, 300);
  return new AppError('upstream_failed', `The ${protocol} server ${host}:${port} ${what}: ${cause}`, { cause: error });
}
