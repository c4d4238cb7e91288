import type { SavedRule } from '@server/underwriting/policy';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useHasRole } from '../../api/session.ts';
import type { Tag } from '../../api/types.ts';
import { TagBadge } from '../../book/statuses.tsx';
import { DIRECTION_LABELS, type Direction, TAGS } from '../../book/vocabulary.ts';
import { Button } from '../../ui/button.tsx';
import { confirmFirst } from '../../ui/confirm.tsx';
import { Dialog, DialogButton, FormDialog } from '../../ui/dialog.tsx';
import { useDraft } from '../../ui/draft.tsx';
import { Field, Input, Options, Select } from '../../ui/fields.tsx';
import { labelOf } from '../../ui/format.ts';
import { Card, List, ListItem } from '../../ui/layout.tsx';
import { RulePreview } from './rule-preview.tsx';
import { changePolicy, type PolicyProps, WithPolicy } from './with-policy.tsx';

const MATCHES = { counterparty: 'Counterparty is', description: 'Description holds' };

export default function SavedRuleSettings(): ReactNode {
  return <WithPolicy screen={SavedRules} />;
}

function SavedRules({ policy, readOnly }: PolicyProps): ReactNode {
  const mayPreview = useHasRole('underwriter');
  const remove = (key: string, text: string): void =>
    confirmFirst({
      title: `Remove the rule for “${text}”?`,
      description: 'Every Book is tagged again without it.',
      submitLabel: 'Remove',
      onSubmit: () => changePolicy(({ rules }) => ({ rules: rules.filter((rule) => JSON.stringify(rule) !== key) })),
    });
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
            {mayPreview && (
              <DialogButton
                variant="ghost"
                size="sm"
                aria-label={`Rows that match ${text}`}
                dialog={(close) => (
                  <Dialog title={`${MATCHES[match]} “${text}”`} size="lg" onClose={close}>
                    <RulePreview rule={{ match, text, direction, tag }} />
                  </Dialog>
                )}
              >
                Matches
              </DialogButton>
            )}
            {!readOnly && (
              <Button
                variant="ghost"
                size="sm"
                aria-label={`Remove the rule for ${text}`}
                onClick={() => remove(key, text)}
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

const BLANK: SavedRule = { match: 'description', text: '', direction: 'credit', tag: 'revenue' };

function RuleDialog({ onClose }: { onClose(): void }): ReactNode {
  const draft = useDraft('new rule', BLANK);
  const rule = draft.value;
  const edit = (change: Partial<SavedRule>): void => draft.set({ ...rule, ...change });
  const save = (): Promise<void> => changePolicy(({ rules }) => ({ rules: [...rules, rule] })).then(draft.discard);
  return (
    <FormDialog title="Add a rule" size="lg" submitLabel="Save" onClose={onClose} onSubmit={save}>
      <div className="grid grid-cols-2 gap-3">
        <Field label="When">
          <Select value={rule.match} onChange={({ target }) => edit({ match: target.value as SavedRule['match'] })}>
            <Options values={Object.keys(MATCHES)} labels={MATCHES} />
          </Select>
        </Field>
        <Field label="Text">
          <Input required maxLength={200} value={rule.text} onChange={({ target }) => edit({ text: target.value })} />
        </Field>
        <Field label="Direction">
          <Select
            value={rule.direction}
            onChange={({ target }) => {
              const direction = target.value as Direction;
              edit({ direction, tag: TAGS[direction][0] });
            }}
          >
            <Options values={Object.keys(DIRECTION_LABELS)} labels={DIRECTION_LABELS} />
          </Select>
        </Field>
        <Field label="Tag">
          <Select value={rule.tag} onChange={({ target }) => edit({ tag: target.value as Tag })}>
            <Options values={TAGS[rule.direction]} />
          </Select>
        </Field>
      </div>
      {/[\p{L}\p{N}]{2}/u.test(rule.text) && <RulePreview rule={rule} />}
    </FormDialog>
  );
}
