import { type ReactNode, useState } from 'react';
import { toast } from 'sonner';
import { type ApiReply, api } from '../../api/client.ts';
import { refresh, useAction, useApi } from '../../api/queries.ts';
import { Button } from '../../ui/button.tsx';
import { Checkbox, Field, Input, Select } from '../../ui/fields.tsx';
import { Form, type FormValues } from '../../ui/form.tsx';
import { Card } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';

type Settings = ApiReply<'GET', '/api/settings/research'>;

export default function ResearchSettings(): ReactNode {
  return (
    <Card
      title="Search service"
      description="The service gets a business’s name, city and state, and nothing else. The pages that it finds are never opened."
    >
      <Loaded query={useApi('/api/settings/research')}>
        {(settings) => <SettingsForm key={settings.service} settings={settings} />}
      </Loaded>
    </Card>
  );
}

function SettingsForm({ settings }: { settings: Settings }): ReactNode {
  const [service, setService] = useState(settings.service);
  const test = useAction(() => api.post('/api/settings/research/test'), { done: 'The search service answers' });

  async function save(values: FormValues): Promise<void> {
    const body = {
      service,
      url: values.text('url') || null,
      api_key: values.text('api_key') || undefined,
      allow_private: values.checked('allow_private'),
      automatic: service === 'off' ? settings.automatic : values.checked('automatic'),
    };
    await api.put('/api/settings/research', { body, seen: values.seen });
    await refresh('/api/settings/research', '/api/books/{id}/research');
    toast('Saved');
  }

  const testButton = service !== 'off' && service === settings.service && (
    <Button busy={test.isPending} onClick={() => test.mutate()}>
      Test the saved settings
    </Button>
  );
  return (
    <Form submitLabel="Save" draft="research" saved={settings} onSubmit={save} actions={testButton}>
      <Field label="Service">
        <Select
          name="service"
          value={service}
          onChange={(event) => setService(event.target.value as Settings['service'])}
        >
          <option value="off">Off</option>
          <option value="searxng">SearXNG</option>
          <option value="brave">Brave Search API</option>
        </Select>
      </Field>
      {service === 'searxng' && (
        <>
          <Field label="Address" hint="Its settings.yml must list json under search.formats.">
            <Input
              name="url"
              type="url"
              required
              defaultValue={settings.url ?? ''}
              placeholder="https://search.example.com"
            />
          </Field>
          <Checkbox
            name="allow_private"
            defaultChecked={settings.allow_private}
            label="This is our own server, on a private network"
          />
        </>
      )}
      {service === 'brave' && (
        <Field label="API key" hint={settings.has_api_key && 'A key is stored. Leave this empty to keep it.'}>
          <Input name="api_key" type="password" autoComplete="off" required={!settings.has_api_key} />
        </Field>
      )}
      {service !== 'off' && (
        <Checkbox
          name="automatic"
          defaultChecked={settings.automatic}
          label="Research each Book once its documents are read"
        />
      )}
    </Form>
  );
}
