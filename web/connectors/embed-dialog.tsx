import { type ReactNode, useState } from 'react';
import { toast } from 'sonner';
import { type ApiReply, api } from '../api/client.ts';
import { refresh, useApi } from '../api/queries.ts';
import { useBookId } from '../book/book-context.ts';
import { Button } from '../ui/button.tsx';
import { confirmFirst } from '../ui/confirm.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Field, Input, Select } from '../ui/fields.tsx';
import { Form, type FormValues } from '../ui/form.tsx';
import { formatAgo, formatInstant } from '../ui/format.ts';
import { List, ListItem } from '../ui/layout.tsx';
import { Notice } from '../ui/states.tsx';
import { CopyField } from './copy-field.tsx';

const PATH = '/api/books/{id}/embeds';
const DAY_SECONDS = 24 * 3600;

export function EmbedDialog({ onClose }: { onClose(): void }): ReactNode {
  const id = useBookId();
  const list = useApi(PATH, { params: { id } });
  const embeds = list.data?.embeds ?? [];
  const [made, setMade] = useState<ApiReply<'POST', typeof PATH> | null>(null);
  const revoke = (embed: string): void =>
    confirmFirst({
      title: 'Revoke this embed?',
      description: 'The sites that show it stop at once, and need a new link.',
      submitLabel: 'Revoke embed',
      async onSubmit() {
        await api.delete(`${PATH}/{embed}`, { params: { id, embed } });
        await refresh(PATH);
        if (embed === made?.id) setMade(null);
        toast('Revoked');
      },
    });

  async function create(values: FormValues): Promise<void> {
    const days = values.number('days');
    const origins = values
      .text('origins')
      .split(/[\s,]+/)
      .filter(Boolean);
    const embed = await api.post(PATH, {
      params: { id },
      body: { origins, expires_in_seconds: days ? days * DAY_SECONDS : undefined },
    });
    await refresh(PATH);
    setMade(embed);
  }
  return (
    <Dialog
      title="Embed this Book"
      description="Another site can show its overview, transactions and spreadsheet, read-only."
      size="lg"
      onClose={onClose}
    >
      {made ? <NewEmbed url={made.url} /> : <EmbedForm onSubmit={create} />}
      {list.error && (
        <Notice tone="danger" title="Its embeds could not be listed." className="mt-4">
          {list.error.message}
        </Notice>
      )}
      {embeds.length > 0 && (
        <div className="mt-4 rounded-lg border">
          <List>
            {embeds.map(({ id: embed, origins, created_by, expires_at, last_used_at }) => (
              <ListItem
                key={embed}
                title={origins.join(', ')}
                detail={[
                  `Made by ${created_by}`,
                  expires_at ? `ends ${formatInstant(expires_at)}` : 'never ends',
                  last_used_at ? `used ${formatAgo(last_used_at)}` : 'not used yet',
                ].join(' · ')}
              >
                <Button size="sm" onClick={() => revoke(embed)}>
                  Revoke
                </Button>
              </ListItem>
            ))}
          </List>
        </div>
      )}
    </Dialog>
  );
}

function EmbedForm({ onSubmit }: { onSubmit(values: FormValues): Promise<void> }): ReactNode {
  return (
    <Form submitLabel="Make embed" onSubmit={onSubmit}>
      <Field label="Sites that may show it" hint="Separate several with commas. In nested frames, name every site.">
        <Input name="origins" required placeholder="https://crm.example.com" />
      </Field>
      <Field label="Ends">
        <Select name="days" defaultValue="30">
          <option value="1">After a day</option>
          <option value="7">After a week</option>
          <option value="30">After 30 days</option>
          <option value="">When revoked</option>
        </Select>
      </Field>
    </Form>
  );
}

function NewEmbed({ url }: { url: string }): ReactNode {
  return (
    <div className="flex flex-col gap-3">
      <CopyField label="HTML" text={`<iframe src="${url}" title="Underwright" width="100%" height="800"></iframe>`} />
      <Notice>
        Copy it now: it is not shown again. Whoever has its address can read this Book.{' '}
        <a href={url} target="_blank" rel="noreferrer" className="underline">
          Preview
        </a>
      </Notice>
    </div>
  );
}
