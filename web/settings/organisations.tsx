import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../api/client.ts';
import { useAction } from '../api/queries.ts';
import { switchOrganisation, useHasRole, useSession } from '../api/session.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { DialogButton, FormDialog } from '../ui/dialog.tsx';
import { Field, Input } from '../ui/fields.tsx';
import { Form } from '../ui/form.tsx';
import { labelOf } from '../ui/format.ts';
import { Card, List, ListItem } from '../ui/layout.tsx';
import { saved } from './saved.ts';

export default function OrganisationSettings(): ReactNode {
  const { organisation, organisations = [] } = useSession().data ?? {};
  const isAdmin = useHasRole('admin');
  const switchTo = useAction(switchOrganisation);
  const form = (close: () => void): ReactNode => (
    <FormDialog
      title="New organisation"
      description="You will be its admin."
      submitLabel="Create"
      onClose={close}
      onSubmit={({ text }) => saved(api.post('/api/organisations', { body: { name: text('name') } }), '/api/session')}
    >
      <Field label="Name">
        <Input name="name" required maxLength={200} />
      </Field>
    </FormDialog>
  );
  return (
    <>
      <Card title="This organisation">
        <Form
          submitLabel="Rename"
          readOnly={!isAdmin}
          draft="organisation"
          saved={{ name: organisation?.name }}
          onSubmit={({ text, seen }) =>
            saved(api.patch('/api/organisation', { body: { name: text('name') }, seen }), '/api/session')
          }
        >
          <Field label="Name">
            <Input name="name" required maxLength={200} defaultValue={organisation?.name} />
          </Field>
        </Form>
      </Card>
      <Card
        title="Your organisations"
        description="They share no Books, people or settings."
        flush
        actions={
          isAdmin && (
            <DialogButton icon={Plus} dialog={form}>
              New organisation
            </DialogButton>
          )
        }
      >
        <List>
          {organisations.map(({ id, name, role }) => (
            <ListItem key={id} title={name} detail={labelOf(role)}>
              {id === organisation?.id ? (
                <Badge tone="info">Current</Badge>
              ) : (
                <Button aria-label={`Switch to ${name}`} onClick={() => switchTo.mutate(id)}>
                  Switch
                </Button>
              )}
            </ListItem>
          ))}
        </List>
      </Card>
    </>
  );
}
