import type { SendMailOptions } from 'nodemailer';
import { AppError } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Mailbox } from './account.ts';
import { checkedDestination, explainFailure, TIMEOUTS } from './connect.ts';
import { loginFor } from './login.ts';

interface Transport {
  verify(): Promise<unknown>;
  sendMail(mail: SendMailOptions): Promise<{ rejected: string[] }>;
}

export async function withSmtp<Result>(
  platform: Platform,
  mailbox: Mailbox,
  work: (transport: Transport) => Promise<Result>,
): Promise<Result> {
  const { smtp } = mailbox;
  if (!smtp) throw new AppError('conflict', 'No SMTP server is set up.');
  const { createTransport } = await import('nodemailer');
  try {
    const { servername, ...destination } = await checkedDestination(smtp, mailbox.allow_private);
    const login = await loginFor(platform, mailbox);
    const transport = createTransport({
      ...destination,
      ...TIMEOUTS,
      tls: { servername },
      requireTLS: smtp.security === 'starttls',
      ignoreTLS: smtp.security === 'none',
      auth: 'pass' in login ? login : { type: 'OAuth2', ...login },
      disableFileAccess: true,
      disableUrlAccess: true,
    });
    return await work(transport).finally(() => transport.close());
  } catch (error) {
    throw explainFailure('SMTP', smtp, error);
  }
}
