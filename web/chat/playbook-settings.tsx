import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { api } from '../api/client.ts';
import { refresh, useApi } from '../api/queries.ts';
import { Badge } from '../ui/badge.tsx';
import { Field, Select } from '../ui/fields.tsx';
import { Form, type FormValues } from '../ui/form.tsx';
import { Card } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';

const PATH = '/api/settings/playbooks';

export default function PlaybookSettings(): ReactNode {
  const [settings, playbooks, workspaces] = [useApi(PATH), useApi('/api/playbooks'), useApi('/api/workspaces')];

  async function save({ text, seen }: FormValues): Promise<void> {
    await api.put(PATH, {
      body: { workspace_id: text('workspace_id') || null, automatic: text('automatic') || null },
      seen,
    });
    await refresh(PATH, '/api/playbooks');
    toast('Playbook settings saved');
  }

  return (
    <>
      <Card
        flush
        title="Available in every Book"
        description="Methods that the agent follows. Start one in a Book’s chat by typing its name."
      >
        <Loaded query={playbooks}>
          {(list) => (
            <ul className="divide-y">
              {list.playbooks.map(({ name, description, source, problem }) => (
                <li key={name} className="px-4 py-2.5">
                  <p className="flex items-center gap-2 font-medium wrap-anywhere">
                    /{name}
                    {source === 'workspace' && <Badge tone="info">Your own</Badge>}
                  </p>
                  <p className={problem ? 'text-danger' : 'text-muted-foreground'}>{problem ?? description}</p>
                </li>
              ))}
            </ul>
          )}
        </Loaded>
      </Card>
      {settings.data && playbooks.data && workspaces.data && (
        <Card title="For every Book">
          <Form submitLabel="Save" draft="playbooks" saved={settings.data} onSubmit={save}>
            <Field
              label="Workspace with your own playbooks"
              hint="Commit playbooks/NAME/SKILL.md to add one, or playbooks/memo/assets/template.docx to replace the memo’s template."
            >
              <Select name="workspace_id" defaultValue={settings.data.workspace_id ?? ''}>
                <option value="">None</option>
                {workspaces.data.workspaces.map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
              </Select>
            </Field>
            <Field
              label="Playbook to run on every new Book"
              hint="It runs again when documents are added. Each run sends the Book to the default model, and counts against the monthly cap."
            >
              <Select name="automatic" defaultValue={settings.data.automatic ?? ''}>
                <option value="">None</option>
                {playbooks.data.playbooks.map(({ name, problem }) => (
                  <option key={name} value={name} disabled={problem !== null}>
                    /{name}
                  </option>
                ))}
              </Select>
            </Field>
          </Form>
        </Card>
      )}
    </>
  );
}
