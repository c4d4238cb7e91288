import { Pencil, Plus, Star, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { toast } from 'sonner';
import { api } from '../api/client.ts';
import { refresh, useAction, useApi } from '../api/queries.ts';
import { useHasRole } from '../api/session.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { DialogButton, FormDialog } from '../ui/dialog.tsx';
import { formatNumber } from '../ui/format.ts';
import { Card } from '../ui/layout.tsx';
import { MenuItem, MoreMenu } from '../ui/menu.tsx';
import { Loaded } from '../ui/states.tsx';
import { ModelDialog, PROVIDERS } from './settings/model-dialog.tsx';
import { Spending, TurnLimits } from './settings/spending.tsx';
import type { ModelView } from './types.ts';

export default function ModelSettings(): ReactNode {
  const isAdmin = useHasRole('admin');
  const connect = (
    <DialogButton variant="primary" icon={Plus} dialog={(close) => <ModelDialog onClose={close} />}>
      Connect a model
    </DialogButton>
  );
  return (
    <>
      <Card
        flush
        title="Connected models"
        description="What the agent reads of a borrower’s documents is sent to the model’s provider. Keys are stored encrypted."
        actions={isAdmin && connect}
      >
        <Loaded query={useApi('/api/models')}>
          {({ models }) => (
            <ul className="divide-y">
              {models.length === 0 && <li className="px-4 py-3 text-muted-foreground">None yet, so chats are off.</li>}
              {models.map((model, index) => (
                <ModelRow key={model.id} model={model} isDefault={index === 0} canEdit={isAdmin} />
              ))}
            </ul>
          )}
        </Loaded>
      </Card>
      {isAdmin && <Spending />}
      {isAdmin && <TurnLimits />}
    </>
  );
}

function ModelRow({
  model,
  isDefault,
  canEdit,
}: {
  model: ModelView;
  isDefault: boolean;
  canEdit: boolean;
}): ReactNode {
  const [dialog, setDialog] = useState<'edit' | 'remove' | null>(null);
  const makeDefault = useAction(
    () => api.post('/api/models', { body: { ...model, make_default: true }, seen: model }),
    {
      refresh: ['/api/models'],
    },
  );
  const test = useAction(async () => {
    const { ok, message } = await api.post('/api/models/test', { body: model });
    toast[ok ? 'success' : 'error'](message);
  });
  const { provider, context_window, vision, prices, source } = model;
  const facts = [
    PROVIDERS[provider].label,
    context_window && `${formatNumber(context_window)} tokens`,
    !vision && 'no images',
    prices ? `$${prices.input} in and $${prices.output} out a million tokens` : 'no prices set',
    source === 'environment' && 'set by UNDERWRIGHT_MODEL',
  ];
  return (
    <li className="flex items-center gap-2 px-4 py-2.5">
      <div className="min-w-0 flex-1">
        <p className="flex items-center gap-2 font-medium wrap-anywhere">
          {model.model}
          {isDefault && <Badge tone="info">Default</Badge>}
        </p>
        <p className="text-muted-foreground">{facts.filter(Boolean).join(' · ')}</p>
      </div>
      {canEdit && (
        <Button size="sm" busy={test.isPending} onClick={() => test.mutate()}>
          Test
        </Button>
      )}
      {canEdit && source === 'settings' && (
        <MoreMenu label={`Actions for ${model.model}`}>
          <MenuItem icon={Pencil} onSelect={() => setDialog('edit')}>
            Edit
          </MenuItem>
          <MenuItem icon={Star} disabled={isDefault} onSelect={makeDefault.mutate}>
            Make default
          </MenuItem>
          <MenuItem icon={Trash2} danger onSelect={() => setDialog('remove')}>
            Remove
          </MenuItem>
        </MoreMenu>
      )}
      {dialog === 'edit' && <ModelDialog model={model} onClose={() => setDialog(null)} />}
      {dialog === 'remove' && (
        <FormDialog
          title={`Remove ${model.model}?`}
          description="Its key is deleted. Chats that used it go on with the default model."
          submitLabel="Remove"
          variant="danger"
          onClose={() => setDialog(null)}
          onSubmit={() =>
            api.delete('/api/models/{id*}', { params: { id: model.id } }).then(() => refresh('/api/models'))
          }
        />
      )}
    </li>
  );
}
