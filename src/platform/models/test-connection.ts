import { z } from 'zod';
import { SECOND } from '../time.ts';
import type { Connection } from './connections.ts';
import { explainFailure } from './failures.ts';
import { addressOf, connect } from './providers.ts';

export const testResultSchema = z.object({
  ok: z.boolean(),
  message: z.string(),
  context_window: z.int().nullable().describe('The window that the server states, if it states one'),
});
type TestResult = z.infer<typeof testResultSchema>;

const COMFORTABLE_WINDOW = 32_000;
const PROBE_TOOL = {
  type: 'function',
  name: 'ready',
  description: 'Reports that you are ready.',
  inputSchema: { type: 'object', properties: { word: { type: 'string' } } },
} as const;

/** Makes one small call that offers a tool, as every chat will. */
export async function testConnection(connection: Connection): Promise<TestResult> {
  try {
    const model = await connect(connection, []);
    const { content } = await model.doGenerate({
      prompt: [{ role: 'user', content: [{ type: 'text', text: 'Call the tool named ready.' }] }],
      tools: [PROBE_TOOL],
      maxOutputTokens: 1024,
      abortSignal: AbortSignal.timeout(60 * SECOND),
    });
    const stated = connection.provider === 'compatible' ? await statedWindow(connection) : null;
    const window = stated ?? connection.context_window ?? COMFORTABLE_WINDOW;
    const remarks = [
      'The model answered.',
      !content.some(({ type }) => type === 'tool-call') && 'It did not call the test tool, and chats need tools.',
      window < COMFORTABLE_WINDOW && `Its window of ${window} tokens is small: 32,000 or more works well.`,
    ];
    return { ok: true, message: remarks.filter(Boolean).join(' '), context_window: stated };
  } catch (error) {
    return { ok: false, message: explainFailure(error, connection).message, context_window: null };
  }
}

const size = z.int().optional();
const listed = z.array(z.object({ id: z.string(), max_model_len: size, context_length: size }));
const loaded = z.array(z.object({ name: z.string(), context_length: size }));

/** Chat Completions has no word for this, so each kind of server is asked in its own way. */
async function statedWindow(connection: Connection): Promise<number | null> {
  const address = addressOf(connection);
  const root = address.replace(/\/v1$/, '');
  const ask = async <Schema extends z.ZodType>(url: string, schema: Schema): Promise<z.output<Schema> | undefined> => {
    const headers = { authorization: `Bearer ${connection.api_key ?? ''}` };
    const reply = fetch(url, { headers, signal: AbortSignal.timeout(5 * SECOND) }).then((response) => response.json());
    return schema.safeParse(await reply.catch(() => null)).data;
  };
  const [vllm, llamaCpp, ollama] = await Promise.all([
    ask(`${address}/models`, z.object({ data: listed })),
    ask(`${root}/props`, z.object({ default_generation_settings: z.object({ n_ctx: z.int() }) })),
    ask(`${root}/api/ps`, z.object({ models: loaded })),
  ]);
  const entry = vllm?.data.find(({ id }) => id === connection.model);
  return (
    llamaCpp?.default_generation_settings.n_ctx ??
    ollama?.models.find(({ name }) => name.startsWith(connection.model))?.context_length ??
    entry?.max_model_len ??
    entry?.context_length ??
    null
  );
}
