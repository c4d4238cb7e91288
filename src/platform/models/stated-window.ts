import { z } from 'zod';
import { SECOND } from '../time.ts';
import type { Connection } from './connections.ts';
import { addressOf } from './providers.ts';

// A router that has not loaded the model says 0.
const size = z.int().positive().optional().catch(undefined);
const listed = z.array(z.object({ id: z.string(), max_model_len: size, context_length: size }));
const loaded = z.array(z.object({ name: z.string(), context_length: size }));

/** Chat Completions has no word for this, so each kind of server is asked in its own way. */
export async function statedWindow(connection: Connection): Promise<number | null> {
  if (connection.provider !== 'compatible') return null;
  const address = addressOf(connection);
  const root = address.replace(/\/v1$/, '');
  const ask = async <Schema extends z.ZodType>(url: string, schema: Schema): Promise<z.output<Schema> | undefined> => {
    const headers = { authorization: `Bearer ${connection.api_key ?? ''}` };
    const reply = fetch(url, { headers, signal: AbortSignal.timeout(5 * SECOND) }).then((response) => response.json());
    return schema.safeParse(await reply.catch(() => null)).data;
  };
  const [vllm, llamaCpp, ollama] = await Promise.all([
    ask(`${address}/models`, z.object({ data: listed })),
    ask(
      `${root}/props?model=${encodeURIComponent(connection.model)}`,
      z.object({ default_generation_settings: z.object({ n_ctx: size }) }),
    ),
    ask(`${root}/api/ps`, z.object({ models: loaded })),
  ]);
  const entry = vllm?.data.find(({ id }) => id === connection.model);
  return (
    llamaCpp?.default_generation_settings.n_ctx ??
    ollama?.models.find(({ name }) => [connection.model, `${connection.model}:latest`].includes(name))
      ?.context_length ??
    entry?.max_model_len ??
    entry?.context_length ??
    null
  );
}
