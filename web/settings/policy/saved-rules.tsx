import type { SavedRule } from '@server/underwriting/policy';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction } from '../../api/queries.ts';
import type { Tag } from '../../api/types.ts';
import { TagBadge } from '../../book/statuses.tsx';
import { DIRECTION_LABELS, type Direction, TAGS } from '../../book/vocabulary.ts';
import { Button } from '../../ui/button.tsx';
import { DialogButton, FormDialog } from '../../ui/dialog.tsx';
import { Field, Input, Options, Select } from '../../ui/fields.tsx';
import type { FormValues } from '../../ui/form.tsx';
import { labelOf } from '../../ui/format.ts';
import { Card, List, ListItem } from '../../ui/layout.tsx';
import { changePolicy, type PolicyProps, WithPolicy } from './with-policy.tsx';

const MATCHES = { counterparty: 'Counterparty is', description: 'Description holds' };

export default function SavedRuleSettings(): ReactNode {
  return <WithPolicy screen={SavedRules} />;
}

function SavedRules({ policy, readOnly }: PolicyProps): ReactNode {
  const remove = useAction((key: string) =>
    changePolicy(({ rules }) => ({ rules: rules.filter((rule) => JSON.stringify(rule) !== key) })),
  );
  const newestFirst = new Map(policy.rules.toReversed().map((rule) => [JSON.stringify(rule), rule]));
  const add = !readOnly && (
    <DialogButton variant="primary" icon={Plus} dialog={(close) => <RuleDialog onClose={close} />}>
      Add a rule
    </DialogButton>
  );
  return (
    <Card
      title="Tagging rules"
      description="They apply to every Book. Where two match, the one higher up wins."
      flush
      actions={add}
    >
      <List empty="None yet. Save one from a transaction’s menu, or add one here.">
        {[...newestFirst].map(([key, { match, text, direction, tag, category, lender }]) => (
          <ListItem
            key={key}
            title={`${MATCHES[match]} “${text}”`}
            detail={[DIRECTION_LABELS[direction], category && labelOf(category), lender].filter(Boolean).join(' · ')}
          >
            <TagBadge tag={tag} />
            {!readOnly && (
              <Button
                variant="ghost"
                size="sm"
                aria-label={`Remove the rule for ${text}`}
                disabled={remove.isPending}
                onClick={() => remove.mutate(key)}
              >
                Remove
              </Button>
            )}
          </ListItem>
        ))}
      </List>
    </Card>
  );
}

function RuleDialog({ onClose }: { onClose(): void }): ReactNode {
  const [direction, setDirection] = useState<Direction>('credit');
  function save({ text }: FormValues): Promise<void> {
    const rule: SavedRule = {
      match: text('match') as SavedRule['match'],
      text: text('text'),
      direction,
      tag: text('tag') as Tag,
    };
    return changePolicy(({ rules }) => ({ rules: [...rules, rule] }));
  }
  return (
    <FormDialog title="Add a rule" submitLabel="Save" onClose={onClose} onSubmit={save}>
      <div className="grid grid-cols-2 gap-3">
        <Field label="When">
          <Select name="match" defaultValue="description">
            <Options values={Object.keys(MATCHES)} labels={MATCHES} />
          </Select>
        </Field>
        <Field label="Text">
          <Input name="text" required maxLength={200} />
        </Field>
        <Field label="Direction">
          <Select value={direction} onChange={({ target }) => setDirection(target.value as Direction)}>
            <Options values={Object.keys(DIRECTION_LABELS)} labels={DIRECTION_LABELS} />
          </Select>
        </Field>
        <Field label="Tag">
          <Select name="tag">
            <Options values={TAGS[direction]} />
          </Select>
        </Field>
      </div>
    </FormDialog>
  );
}
