import type { ReactNode } from 'react';
import { api } from '../api/client.ts';
import { useApi } from '../api/queries.ts';
import { Switch } from '../ui/fields.tsx';
import { Form } from '../ui/form.tsx';
import { Card } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { RereadingCard } from './rereading.tsx';
import { saved } from './saved.ts';

const PATH = '/api/settings/reading';

export default function ReadingSettings(): ReactNode {
  return (
    <>
      <ModelCard />
      <RereadingCard />
    </>
  );
}

function ModelCard(): ReactNode {
  return (
    <Card
      title="The model’s help"
      description="Files are read and tagged on this server. A connected model can help with what is left."
    >
      <Loaded query={useApi(PATH)}>
        {({ use_model, ask_about_questions }) => (
          <Form
            submitLabel="Save"
            draft={PATH}
            saved={{ use_model, ask_about_questions }}
            onSubmit={({ checked, seen }) =>
              saved(
                api.put(PATH, {
                  body: { use_model: checked('model'), ask_about_questions: checked('questions') },
                  seen,
                }),
                PATH,
              )
            }
          >
            <Switch
              name="model"
              label="Let the model read pages that the server cannot"
              hint="Those pages are sent to its provider. What it reads must still add up, and is marked."
              defaultChecked={use_model}
            />
            <Switch
              name="questions"
              label="Let the model suggest answers to open questions"
              hint="Their transactions are sent to its provider, once. Only a person can close a question."
              defaultChecked={ask_about_questions ?? use_model}
            />
          </Form>
        )}
      </Loaded>
    </Card>
  );
}
