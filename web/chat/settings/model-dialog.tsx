import { type ReactNode, useState } from 'react';
import { toast } from 'sonner';
import { type ApiBody, api } from '../../api/client.ts';
import { refresh } from '../../api/queries.ts';
import { FormDialog } from '../../ui/dialog.tsx';
import { Checkbox, Field, Input, Select } from '../../ui/fields.tsx';
import type { FormValues } from '../../ui/form.tsx';
import type { ModelView } from '../types.ts';

type Provider = ModelView['provider'];
type Connection = ApiBody<'POST', '/api/models/test'>;

export const PROVIDERS: Record<Provider, { label: string; example: string }> = {
  anthropic: { label: 'Anthropic', example: 'claude-sonnet-5-6' },
  openai: { label: 'OpenAI', example: 'gpt-6.2-sol' },
  google: { label: 'Google', example: 'gemini-3.8-flash' },
  compatible: { label: 'OpenAI-compatible server', example: '' },
};

/** A connection is tested before it is stored, so a wrong key or address is met here and not in a chat. */
export function ModelDialog({ model, onClose }: { model?: ModelView; onClose(): void }): ReactNode {
  const [provider, setProvider] = useState<Provider>(model?.provider ?? 'anthropic');
  const compatible = provider === 'compatible';

  async function save(values: FormValues): Promise<void> {
    const connection = connectionOf(values, provider);
    if (!model) await assertNew(connection);
    const { ok, message } = await api.post('/api/models/test', { body: connection });
    if (!ok) throw new Error(message);
    await api.post('/api/models', { body: connection, seen: values.seen });
    await refresh('/api/models');
    toast.success(message);
  }

  return (
    <FormDialog
      size="lg"
      title={model ? `Edit ${model.model}` : 'Connect a model'}
      submitLabel="Test and save"
      draft={`model ${model?.id ?? 'new'}`}
      saved={model}
      onSubmit={save}
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Provider">
          <Select
            name="provider"
            value={provider}
            disabled={!!model}
            onChange={({ target }) => setProvider(target.value as Provider)}
          >
            {Object.entries(PROVIDERS).map(([value, { label }]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Model id">
          <Input
            key={provider}
            name="model"
            required
            readOnly={!!model}
            defaultValue={model?.model ?? PROVIDERS[provider].example}
          />
        </Field>
        <Field
          label="API key"
          hint={model?.has_key ? 'Leave it empty to keep the saved key.' : compatible && 'If the server needs one.'}
        >
          <Input name="api_key" type="password" autoComplete="off" />
        </Field>
        <Field
          label="Address"
          hint={compatible ? 'Ollama, llama.cpp, vLLM and the like.' : 'Only for a proxy or gateway.'}
        >
          <Input
            name="url"
            type="url"
            required={compatible}
            placeholder={compatible ? 'http://localhost:11434/v1' : undefined}
            defaultValue={model?.url ?? ''}
          />
        </Field>
      </div>
      <Prices prices={model?.prices} />
      <div className="grid gap-4 sm:grid-cols-2">
        <Field
          label="Context window, in tokens"
          hint="Leave it empty to use the server’s size, or the provider’s usual one."
        >
          <Input name="context_window" type="number" min={1024} defaultValue={model?.context_window ?? ''} />
        </Field>
        <Field label="Time-out, in minutes" hint="How long to wait while the model is silent.">
          <Input
            name="timeout_minutes"
            type="number"
            min={0.1}
            step="any"
            placeholder={compatible ? '30' : '10'}
            defaultValue={model?.timeout_minutes ?? ''}
          />
        </Field>
      </div>
      <Checkbox name="vision" label="It can see images" defaultChecked={model?.vision ?? true} />
    </FormDialog>
  );
}

async function assertNew({ provider, model }: Connection): Promise<void> {
  const { models } = await api.get('/api/models');
  if (!models.some(({ id, source }) => id === `${provider}/${model}` && source === 'settings')) return;
  await refresh('/api/models');
  throw new Error(`${model} is connected already. Choose Edit in its menu to change it.`);
}

function Prices({ prices }: { prices: ModelView['prices'] | undefined }): ReactNode {
  const labels = { input: 'Input price', output: 'Output price', cached_input: 'Cached input price' };
  return (
    <div>
      <div className="grid gap-4 sm:grid-cols-3">
        {(['input', 'output', 'cached_input'] as const).map((name) => (
          <Field key={name} label={labels[name]}>
            <Input name={name} type="number" min={0} step="any" defaultValue={prices?.[name] ?? ''} />
          </Field>
        ))}
      </div>
      <p className="mt-1 text-xs text-muted-foreground">
        Optional: dollars for a million tokens. With them, each reply shows its cost and a dollar cap can count.
      </p>
    </div>
  );
}

function connectionOf(values: FormValues, provider: Provider): Connection {
  const [input, output] = [values.number('input'), values.number('output')];
  if ((input === null) !== (output === null)) throw new Error('Give both the input and the output price, or neither.');
  return {
    provider,
    model: values.text('model'),
    api_key: values.text('api_key') || null,
    url: values.text('url') || null,
    context_window: values.number('context_window'),
    timeout_minutes: values.number('timeout_minutes'),
    vision: values.checked('vision'),
    prices: input === null || output === null ? null : { input, output, cached_input: values.number('cached_input') },
  };
}
