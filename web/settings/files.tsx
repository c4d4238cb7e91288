import type { ReactNode } from 'react';
import { api } from '../api/client.ts';
import { useApi } from '../api/queries.ts';
import { Switch } from '../ui/fields.tsx';
import { Form, type FormValues } from '../ui/form.tsx';
import { Card } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { saved } from './saved.ts';

const PATH = '/api/settings/files';

function save({ checked, seen }: FormValues): Promise<void> {
  return saved(
    api.put(PATH, { body: { links_need_sign_in: checked('private'), office_preview: checked('office') }, seen }),
    PATH,
    '/api/assets/{key}/about',
  );
}

export default function FileSettings(): ReactNode {
  return (
    <Card title="Links and previews">
      <Loaded query={useApi(PATH)}>
        {(settings) => (
          <Form submitLabel="Save" draft={PATH} saved={settings} onSubmit={save}>
            <Switch
              name="private"
              label="File links need sign-in"
              hint="Off: anyone who has a file’s unguessable link can open it."
              defaultChecked={settings.links_need_sign_in}
            />
            <Switch
              name="office"
              label="Preview Excel in Office Online"
              hint="Microsoft downloads each file that is previewed, so this server must be reachable from the internet. Off: workbooks are drawn in the browser."
              defaultChecked={settings.office_preview}
            />
          </Form>
        )}
      </Loaded>
    </Card>
  );
}
