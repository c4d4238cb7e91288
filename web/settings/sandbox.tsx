import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { type ApiReply, api } from '../api/client.ts';
import { apiQuery, useApi } from '../api/queries.ts';
import { Badge } from '../ui/badge.tsx';
import { Field, Options, Select, Switch, Textarea } from '../ui/fields.tsx';
import { Form, type FormValues } from '../ui/form.tsx';
import { formatAgo, formatInstant, labelOf, plural } from '../ui/format.ts';
import { Card, Facts, List, ListItem } from '../ui/layout.tsx';
import { Loaded, Notice } from '../ui/states.tsx';
import { saved } from './saved.ts';

const PATH = '/api/settings/sandbox';
type Settings = ApiReply<'GET', typeof PATH>;

const NETWORKS: Record<Settings['network'], string> = {
  open: 'Open: the public internet',
  allowlist: 'Allow-list: the pip index and the hosts below',
  off: 'Off: nothing, not even pip',
};
const SNAPSHOT_TONES = { missing: 'neutral', building: 'info', ready: 'positive', failed: 'danger' } as const;

export default function SandboxSettings(): ReactNode {
  const status = useQuery({
    ...apiQuery('/api/sandbox'),
    refetchInterval: ({ state }) => (state.data?.snapshot.state === 'building' ? 1000 : 10_000),
  });
  return (
    <>
      <Card title="Status" description="Each chat runs its code in a Linux sandbox of its own.">
        <Loaded query={status}>{(loaded) => <Status status={loaded} />}</Loaded>
      </Card>
      <Card title="Network and packages">
        <Loaded query={useApi(PATH)}>{(settings) => <SettingsForm settings={settings} />}</Loaded>
      </Card>
      <Card title="Hosts that sandboxes asked for" flush>
        <Loaded query={useApi('/api/sandbox/hosts')}>
          {({ hosts }) => (
            <List empty="None so far.">
              {hosts.map(({ chat_id, host, port, allowed, requests, last_at }) => (
                <ListItem
                  key={`${chat_id} ${host} ${port} ${allowed}`}
                  title={`${host}:${port}`}
                  detail={`${plural(requests, 'request')} · ${formatAgo(last_at)} · ${chat_id}`}
                >
                  <Badge tone={allowed ? 'neutral' : 'danger'}>{allowed ? 'Reached' : 'Refused'}</Badge>
                </ListItem>
              ))}
            </List>
          )}
        </Loaded>
      </Card>
    </>
  );
}

function Status({ status }: { status: ApiReply<'GET', '/api/sandbox'> }): ReactNode {
  const { backend, problem, snapshot, running, waiting, capacity, limits } = status;
  return (
    <div className="flex flex-col gap-3">
      {problem && (
        <Notice tone="danger" className="whitespace-pre-wrap">
          {problem}
        </Notice>
      )}
      {snapshot.message && <Notice tone={snapshot.state === 'failed' ? 'danger' : 'info'}>{snapshot.message}</Notice>}
      <Facts
        facts={[
          ['Runs on', backend ?? 'Nothing'],
          ['Sandboxes', `${running} of ${capacity} running, ${waiting} waiting`],
          [
            'Python packages',
            <Badge key="state" tone={SNAPSHOT_TONES[snapshot.state]}>
              {snapshot.state === 'missing' ? 'Installed on first use' : labelOf(snapshot.state)}
            </Badge>,
          ],
          ['Installed on', formatInstant(snapshot.built_at)],
          [
            'Limits',
            limits.map(({ name, limit, enforcement }) => (
              <div key={name + limit}>
                {labelOf(name)}: {limit} <span className="text-muted-foreground">({enforcement})</span>
              </div>
            )),
          ],
        ]}
      />
    </div>
  );
}

function SettingsForm({ settings }: { settings: Settings }): ReactNode {
  function save({ text, lines, checked, seen }: FormValues): Promise<void> {
    const network = text('network') as Settings['network'];
    const allowed_hosts = network === 'allowlist' ? lines('hosts') : settings.allowed_hosts;
    return saved(
      api.put(PATH, {
        body: { network, allowed_hosts, packages: lines('packages'), sensitive_chats_may_open: checked('sensitive') },
        seen,
      }),
      PATH,
      '/api/sandbox',
    );
  }
  return (
    <Form submitLabel="Save" draft={PATH} saved={settings} onSubmit={save}>
      <SettingsFields settings={settings} />
    </Form>
  );
}

function SettingsFields({ settings }: { settings: Settings }): ReactNode {
  const [network, setNetwork] = useState(settings.network);
  return (
    <>
      <Field label="Network" hint="This machine and private networks are always out of reach.">
        <Select
          name="network"
          value={network}
          onChange={({ target }) => setNetwork(target.value as Settings['network'])}
        >
          <Options values={Object.keys(NETWORKS)} labels={NETWORKS} />
        </Select>
      </Field>
      {network === 'allowlist' && (
        <Field label="Allowed hosts" hint="One per line, such as example.com or *.example.com.">
          <Textarea name="hosts" className="font-mono" defaultValue={settings.allowed_hosts.join('\n')} />
        </Field>
      )}
      <Switch
        name="sensitive"
        label="People may open the network of a sensitive chat"
        hint="A chat that holds mail, a tax return or a credit report reaches only the pip index until then."
        defaultChecked={settings.sensitive_chats_may_open}
      />
      <Field
        label="Extra Python packages"
        hint="One per line, such as statsmodels==0.14.4. Every sandbox then has them."
      >
        <Textarea name="packages" className="font-mono" defaultValue={settings.packages.join('\n')} />
      </Field>
    </>
  );
}
