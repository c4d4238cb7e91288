import { type ReactNode, useState } from 'react';
import { type ApiReply, api } from '../../api/client.ts';
import { CopyField } from '../../connectors/copy-field.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { Checkbox, Field, Input, Options, Select } from '../../ui/fields.tsx';
import type { FormValues } from '../../ui/form.tsx';
import { saved } from '../saved.ts';

export const MAILBOX = '/api/settings/mailbox';
type Settings = ApiReply<'GET', typeof MAILBOX>;
type Account = NonNullable<Settings['account']>;
type Server = NonNullable<Account['smtp']>;

const SIGN_INS = { password: 'A password or app password', google: 'Google', microsoft: 'Microsoft 365' };
const SECURITIES = { tls: 'TLS', starttls: 'STARTTLS', none: 'None' };

const USUAL: Record<Account['sign_in'], { imap: Server; smtp: Server; trusted_server: string }> = {
  password: {
    imap: { host: '', port: 993, security: 'tls' },
    smtp: { host: '', port: 587, security: 'starttls' },
    trusted_server: '',
  },
  google: {
    imap: { host: 'imap.gmail.com', port: 993, security: 'tls' },
    smtp: { host: 'smtp.gmail.com', port: 465, security: 'tls' },
    trusted_server: 'mx.google.com',
  },
  microsoft: {
    imap: { host: 'outlook.office365.com', port: 993, security: 'tls' },
    smtp: { host: 'smtp.office365.com', port: 587, security: 'starttls' },
    trusted_server: '',
  },
};

function save({ text, raw, number, checked, seen }: FormValues): Promise<void> {
  const server = (name: string): Server | null => {
    const host = text(`${name}_host`);
    const security = text(`${name}_security`) as Server['security'];
    return host ? { host, port: number(`${name}_port`) ?? 0, security } : null;
  };
  const imap = server('IMAP');
  const account = {
    address: text('address'),
    sign_in: text('sign_in') as Account['sign_in'],
    user: text('user'),
    tenant_id: text('tenant_id'),
    client_id: text('client_id'),
    imap: imap && { ...imap, folder: text('folder') || undefined },
    smtp: server('SMTP'),
    trusted_server: text('trusted_server'),
    allow_private: checked('allow_private'),
  };
  return saved(api.put(MAILBOX, { body: { account, secret: raw('secret') }, seen }), MAILBOX, '/api/mailbox');
}

export function MailboxDialog({ account, redirect_uri, onClose }: Settings & { onClose(): void }): ReactNode {
  const [signIn, setSignIn] = useState(account?.sign_in ?? 'password');
  const usual = USUAL[signIn];
  const start = account?.sign_in === signIn ? account : usual;
  const keeps = start === account && 'Leave it empty to keep it, unless the servers change.';
  return (
    <FormDialog
      title="Mailbox"
      description="Only mail that arrives from now on is taken. Nothing in the mailbox is moved, deleted or marked as read."
      size="lg"
      submitLabel={signIn === 'google' ? 'Save' : 'Test and save'}
      draft="mailbox"
      saved={{ account }}
      onSubmit={save}
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Address">
          <Input name="address" type="email" required defaultValue={account?.address} />
        </Field>
        <Field label="Sign in with">
          <Select name="sign_in" value={signIn} onChange={({ target }) => setSignIn(target.value as typeof signIn)}>
            <Options values={Object.keys(SIGN_INS)} labels={SIGN_INS} />
          </Select>
        </Field>
        {signIn === 'password' && (
          <Field label="User name" hint="Leave it empty if it is the same as the address.">
            <Input name="user" autoComplete="off" defaultValue={account?.user} />
          </Field>
        )}
        {signIn === 'microsoft' && (
          <>
            <Field label="Tenant id">
              <Input name="tenant_id" required autoComplete="off" defaultValue={account?.tenant_id} />
            </Field>
            <Field label="Client id" hint="Of an app with IMAP.AccessAsApp and SMTP.SendAsApp.">
              <Input name="client_id" required autoComplete="off" defaultValue={account?.client_id} />
            </Field>
          </>
        )}
        {signIn !== 'google' && (
          <Field label={signIn === 'password' ? 'Password' : 'Client secret'} hint={keeps}>
            <Input name="secret" type="password" required={!keeps} autoComplete="new-password" />
          </Field>
        )}
      </div>
      {signIn === 'google' && (
        <CopyField label="Add this redirect URI to the Google OAuth client under Connectors" text={redirect_uri} />
      )}
      <div key={signIn} className="flex flex-col gap-4">
        <ServerFields
          name="IMAP"
          hint="Leave it empty to take no mail in."
          server={start.imap ?? { ...usual.imap, host: '' }}
        />
        <ServerFields
          name="SMTP"
          hint="Leave it empty to send no mail."
          server={start.smtp ?? { ...usual.smtp, host: '' }}
        />
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label="Folder">
            <Input name="folder" defaultValue={account?.imap?.folder ?? 'INBOX'} />
          </Field>
          {signIn !== 'microsoft' && (
            <Field
              label="Trusted server"
              hint="The first name in the topmost Authentication-Results header of any mail that you receive."
            >
              <Input name="trusted_server" placeholder="mx.google.com" defaultValue={start.trusted_server} />
            </Field>
          )}
        </div>
      </div>
      <Checkbox
        name="allow_private"
        label="Allow private servers, on our own network"
        defaultChecked={account?.allow_private}
      />
    </FormDialog>
  );
}

function ServerFields({ name, hint, server }: { name: string; hint: string; server: Server }): ReactNode {
  return (
    <div className="grid grid-cols-2 gap-4 sm:grid-cols-[1fr_6rem_8rem]">
      <Field label={`${name} server`} hint={hint} className="max-sm:col-span-2">
        <Input name={`${name}_host`} autoComplete="off" defaultValue={server.host} />
      </Field>
      <Field label={`${name} port`}>
        <Input name={`${name}_port`} type="number" min={1} max={65_535} required defaultValue={server.port} />
      </Field>
      <Field label={`${name} security`}>
        <Select name={`${name}_security`} defaultValue={server.security}>
          <Options values={Object.keys(SECURITIES)} labels={SECURITIES} />
        </Select>
      </Field>
    </div>
  );
}
