import type { ReactNode } from 'react';
import type { ApiReply } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { LETTER_NAMES, type Letter } from '../../book/follow-up/letters.ts';
import { Button } from '../../ui/button.tsx';
import { confirmFirst } from '../../ui/confirm.tsx';
import { DialogButton, FormDialog } from '../../ui/dialog.tsx';
import { Field, Input, Textarea } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { Card, List, ListItem } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { changerOf } from '../saved.ts';

const PATH = '/api/settings/letters';
type Settings = ApiReply<'GET', typeof PATH>;
type Kind = Letter['kind'];

const COMMON = 'business broker creditor creditor_address sender date';
const PLACEHOLDERS: Record<Kind, string> = {
  request: `stips deadline ${COMMON}`,
  offer: `offer stips ${COMMON}`,
  decline: `reasons ecoa_notice ${COMMON}`,
  receipt: 'subject broker creditor',
};

const save = changerOf(PATH);

export default function LetterSettings(): ReactNode {
  return (
    <Loaded query={useApi(PATH)}>
      {(settings) => (
        <>
          <Creditor settings={settings} />
          <Card title="Templates" description="Their wording has had no legal review." flush>
            <List>
              {(Object.keys(LETTER_NAMES) as Kind[]).map((kind) => (
                <Template key={kind} settings={settings} kind={kind} />
              ))}
            </List>
          </Card>
        </>
      )}
    </Loaded>
  );
}

function Creditor({ settings }: { settings: Settings }): ReactNode {
  const { creditor, creditor_address, agency, days_to_reply } = settings;
  return (
    <Card
      title="Creditor"
      description="A decline notice must give your name and address, and the agency that oversees you."
    >
      <Form
        submitLabel="Save"
        draft="creditor"
        saved={{ creditor, creditor_address, agency, days_to_reply }}
        onSubmit={({ text, number, seen }) => {
          const names = { creditor: text('creditor'), creditor_address: text('address'), agency: text('agency') };
          return save(() => ({ ...names, days_to_reply: number('days') ?? days_to_reply }), seen);
        }}
      >
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label="Legal name" hint="Leave it empty to use the organisation’s name.">
            <Input name="creditor" maxLength={200} defaultValue={creditor} />
          </Field>
          <Field label="Days to answer a request">
            <Input name="days" type="number" min={1} max={90} required defaultValue={days_to_reply} />
          </Field>
          <Field label="Address">
            <Textarea name="address" maxLength={500} defaultValue={creditor_address} />
          </Field>
          <Field label="Federal agency">
            <Textarea name="agency" required maxLength={500} defaultValue={agency} />
          </Field>
        </div>
      </Form>
    </Card>
  );
}

function Template({ settings, kind }: { settings: Settings; kind: Kind }): ReactNode {
  const { subject, body } = settings[kind];
  const askToReset = (): void =>
    confirmFirst({
      title: 'Go back to the standard wording?',
      description: 'Your own wording of this letter is lost.',
      submitLabel: 'Reset',
      onSubmit: () => save(() => ({ [kind]: undefined }), { [kind]: settings[kind] }),
    });
  const editor = (close: () => void): ReactNode => (
    <FormDialog
      title={LETTER_NAMES[kind]}
      size="lg"
      submitLabel="Save"
      draft={`template ${kind}`}
      saved={{ [kind]: settings[kind] }}
      onClose={close}
      onSubmit={({ text, seen }) => save(() => ({ [kind]: { subject: text('subject'), body: text('body') } }), seen)}
    >
      <Field label="Subject">
        <Input name="subject" required maxLength={300} defaultValue={subject} />
      </Field>
      <Field label="Text" hint={`Placeholders: ${PLACEHOLDERS[kind].replace(/\w+/g, '{{$&}}')}`}>
        <Textarea name="body" rows={14} required maxLength={10_000} defaultValue={body} />
      </Field>
    </FormDialog>
  );
  return (
    <ListItem title={LETTER_NAMES[kind]} detail={subject}>
      <Button size="sm" variant="ghost" onClick={askToReset}>
        Reset
      </Button>
      <DialogButton size="sm" dialog={editor}>
        Edit
      </DialogButton>
    </ListItem>
  );
}
