import type { Program } from '@server/underwriting/policy';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { type ApiReply, api } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { Button } from '../../ui/button.tsx';
import { confirmFirst } from '../../ui/confirm.tsx';
import { Field, Options, Select } from '../../ui/fields.tsx';
import { Form, type FormValues } from '../../ui/form.tsx';
import { Card, TAB_CLASS } from '../../ui/layout.tsx';
import { Loaded, Notice } from '../../ui/states.tsx';
import { saved } from '../saved.ts';
import { ProgramForm } from './program-form.tsx';
import { changePolicy, type PolicyProps, WithPolicy } from './with-policy.tsx';

export default function BuyBoxSettings(): ReactNode {
  return <WithPolicy screen={Programs} />;
}

function Programs({ policy, vocabulary: { metrics }, readOnly }: PolicyProps): ReactNode {
  const search = useSearch({ strict: false });
  const navigate = useNavigate();
  const show = (next: { program?: string; add?: string }): Promise<void> => navigate({ to: '.', search: next });
  const { buy_box, max_holdback, pricing, programs } = policy;
  const standard: Program = { name: 'Default', buy_box, max_holdback, pricing };
  const other = programs.find(({ name }) => name === search.program);
  const isGone = !other && ![undefined, standard.name].includes(search.program);
  const kind = search.add || isGone ? 'new' : other ? 'other' : 'default';
  const program = kind === 'new' ? { ...standard, name: search.program ?? '' } : (other ?? standard);

  async function save({ name, ...terms }: Program): Promise<void> {
    if (kind === 'default') return changePolicy(() => terms, { buy_box, max_holdback, pricing });
    const edited = { name, ...terms };
    const next = kind === 'new' ? [...programs, edited] : programs.map((each) => (each === other ? edited : each));
    await changePolicy(() => ({ programs: next }), { programs });
    await show({ program: name });
  }
  const remove = (): void =>
    confirmFirst({
      title: `Delete the ${program.name} program?`,
      description: 'Decisions that were made in it keep its name and its rules.',
      submitLabel: 'Delete',
      onSubmit: () =>
        changePolicy((now) => ({ programs: now.programs.filter(({ name }) => name !== program.name) })).then(() =>
          show({}),
        ),
    });
  const actions = !readOnly && kind !== 'new' && (
    <>
      {other && (
        <Button size="sm" variant="ghost" icon={Trash2} onClick={remove}>
          Delete
        </Button>
      )}
      <Button size="sm" icon={Plus} onClick={() => show({ add: 'program' })}>
        Add a program
      </Button>
    </>
  );

  return (
    <>
      {(programs.length > 0 || kind === 'new') && (
        <nav aria-label="Programs" className="flex overflow-x-auto border-b">
          {[standard, ...programs].map(({ name }) => (
            <button
              key={name}
              type="button"
              className={TAB_CLASS}
              aria-current={name === program.name ? 'page' : undefined}
              onClick={() => show({ program: name })}
            >
              {name}
            </button>
          ))}
        </nav>
      )}
      {isGone && <Notice tone="warning">{program.name} has been deleted or renamed. Saving makes it again.</Notice>}
      <Card
        title={kind === 'new' ? 'A new program' : 'Rules that a deal must pass'}
        description="If a Book lacks the figure for a rule, that rule is “not available”, and does not pass."
        actions={actions}
      >
        <ProgramForm key={`${kind} ${program.name}`} {...{ program, kind, metrics, readOnly }} onSave={save} />
      </Card>
      <SecondApprover readOnly={readOnly} />
    </>
  );
}

const APPROVALS = '/api/settings/approvals';
const WHEN: Record<ApiReply<'GET', typeof APPROVALS>['second_approver'], string> = {
  never: 'Never',
  exceptions: 'Outside a program, or with a decisive question open',
  always: 'Always',
};

function SecondApprover({ readOnly }: { readOnly: boolean }): ReactNode {
  const save = ({ text, seen }: FormValues): Promise<void> =>
    saved(api.put(APPROVALS, { body: { second_approver: text('when') as keyof typeof WHEN }, seen }), APPROVALS);
  return (
    <Card title="Approvals">
      <Loaded query={useApi(APPROVALS)}>
        {(settings) => (
          <Form submitLabel="Save approvals" readOnly={readOnly} draft="approvals" saved={settings} onSubmit={save}>
            <Field label="A second person must approve" className="max-w-md">
              <Select name="when" defaultValue={settings.second_approver}>
                <Options values={Object.keys(WHEN)} labels={WHEN} />
              </Select>
            </Field>
          </Form>
        )}
      </Loaded>
    </Card>
  );
}
