import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { api } from '../api/client.ts';
import { apiQuery, refresh, useApi } from '../api/queries.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Checkbox, Field, Input } from '../ui/fields.tsx';
import { Form, type FormValues } from '../ui/form.tsx';
import { formatAgo, formatBytes } from '../ui/format.ts';
import { Loaded, Notice } from '../ui/states.tsx';
import { ChoiceList, SearchForm } from './choice-list.tsx';
import { GmailAccount } from './gmail-account.tsx';

const WITH_FILES = 'has:attachment';
const SPARE_THE_QUOTA = { staleTime: 30_000, refetchOnWindowFocus: false, retry: false };

interface BookFromMailProps {
  onMade(bookId: string): Promise<void>;
  onClose(): void;
}

export function BookFromMail({ onMade, onClose }: BookFromMailProps): ReactNode {
  const [chosen, setChosen] = useState<string | null>(null);
  const picker = (
    <>
      <div hidden={chosen !== null}>
        <MessagePicker onChoose={setChosen} />
      </div>
      {chosen && <AttachmentPicker message={chosen} onMade={onMade} onBack={() => setChosen(null)} />}
    </>
  );
  return (
    <Dialog
      title="New Book from Gmail"
      description="Pick the message that holds the documents."
      size="lg"
      onClose={onClose}
    >
      <Loaded query={useApi('/api/gmail')}>
        {(gmail) => (gmail.status === 'connected' ? picker : <GmailAccount gmail={gmail} />)}
      </Loaded>
    </Dialog>
  );
}

function MessagePicker({ onChoose }: { onChoose(id: string): void }): ReactNode {
  const [query, setQuery] = useState(WITH_FILES);
  const results = useQuery({ ...apiQuery('/api/gmail/messages', { query: { query } }), ...SPARE_THE_QUOTA });
  // A search is where an ended grant comes to light.
  useEffect(() => {
    if (results.error) refresh('/api/gmail');
  }, [results.error]);
  return (
    <div className="flex flex-col gap-3">
      <SearchForm label="Search your mail" onSearch={(text) => setQuery(`${text} ${WITH_FILES}`.trim())} />
      <Loaded query={results}>
        {({ messages, next_query, incomplete }) => (
          <>
            {incomplete && <Notice tone="warning">{incomplete}</Notice>}
            <ChoiceList
              items={messages}
              empty="No message with attachments matches."
              keyOf={({ message_id }) => message_id}
              onChoose={({ message_id }) => onChoose(message_id)}
            >
              {({ from, date, subject, snippet }) => (
                <>
                  <span className="flex justify-between gap-3 text-xs text-muted-foreground">
                    <span className="truncate">{from}</span>
                    <span className="shrink-0">{formatAgo(date)}</span>
                  </span>
                  <span className="block truncate font-medium">{subject || '(no subject)'}</span>
                  <span className="block truncate text-muted-foreground">{snippet}</span>
                </>
              )}
            </ChoiceList>
            {next_query && <Button onClick={() => setQuery(next_query)}>Older messages</Button>}
          </>
        )}
      </Loaded>
    </div>
  );
}

interface AttachmentPickerProps extends Pick<BookFromMailProps, 'onMade'> {
  message: string;
  onBack(): void;
}

function AttachmentPicker({ message, onMade, onBack }: AttachmentPickerProps): ReactNode {
  const params = { message };
  const query = useQuery({ ...apiQuery('/api/gmail/messages/{message}', { params }), ...SPARE_THE_QUOTA });
  async function make(values: FormValues): Promise<void> {
    const body = { name: values.text('name'), attachments: values.all('attachment') };
    if (body.attachments.length === 0) throw new Error('Choose at least one attachment.');
    await onMade((await api.post('/api/gmail/messages/{message}/book', { params, body })).id);
  }
  return (
    <Loaded query={query}>
      {({ subject, attachments }) => (
        <Form submitLabel="Make Book" onSubmit={make} actions={<Button onClick={onBack}>Back</Button>}>
          <Field label="Name">
            <Input name="name" required autoFocus maxLength={200} defaultValue={withoutPrefixes(subject)} />
          </Field>
          <fieldset className="flex min-w-0 flex-col gap-2">
            <legend className="mb-2 font-medium">Attachments</legend>
            {attachments.map(({ id, filename, size, inline }) => (
              <Checkbox
                key={id}
                name="attachment"
                value={id}
                defaultChecked={!inline}
                label={
                  <span className="wrap-anywhere">
                    {filename} <span className="text-muted-foreground">{formatBytes(size)}</span>
                  </span>
                }
              />
            ))}
          </fieldset>
        </Form>
      )}
    </Loaded>
  );
}

function withoutPrefixes(subject: string): string {
  return subject.replace(/^(?:(?:re|fwd?):\s*)+/i, '').slice(0, 200);
}
