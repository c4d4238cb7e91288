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
    <Card title="Hard pages" description="Text, exports and scans are read on this server, with no model.">
      <Loaded query={useApi(PATH)}>
        {({ use_model }) => (
          <Form
            submitLabel="Save"
            draft={PATH}
            saved={{ use_model }}
            onSubmit={({ checked, seen }) =>
              saved(api.put(PATH, { body: { use_model: checked('model') }, seen }), PATH)
            }
          >
            <Switch
              name="model"
              label="Let the connected model read what rules cannot"
              hint="Those pages are sent to its provider. Its reading must pass the same arithmetic, and its rows are marked."
              defaultChecked={use_model}
            />
          </Form>
        )}
      </Loaded>
    </Card>
  );
}
