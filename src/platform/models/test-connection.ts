import { z } from 'zod';
import type { Connection } from './connections.ts';
import { explainFailure } from './failures.ts';
import { connect } from './providers.ts';
import { statedWindow } from './stated-window.ts';

export const testResultSchema = z.object({
  ok: z.boolean(),
  message: z.string(),
  context_window: z.int().nullable().describe('The window that the server states, if it states one'),
});
type TestResult = z.infer<typeof testResultSchema>;

const COMFORTABLE_WINDOW = 32_000;
/** Leaves a reasoning model room to think first. */
const PROBE_TOKENS = 4096;
/** Someone is waiting, but a local server may have to load the model first. */
const PROBE_MINUTES = 3;
const NO_CALL =
  'The model answered, but did not call the test tool, and chats need tools. Choose a model that has them. llama.cpp needs --jinja and a chat template with tool calls.';
const PROBE_TOOL = {
  type: 'function',
  name: 'ready',
  description: 'Reports that you are ready.',
  inputSchema: { type: 'object', properties: { word: { type: 'string' } } },
} as const;

/** Makes one small call that offers a tool, as every chat will. */
export async function testConnection(given: Connection): Promise<TestResult> {
  const connection = { ...given, timeout_minutes: given.timeout_minutes ?? PROBE_MINUTES };
  try {
    const model = await connect(connection, []);
    const { content } = await model.doGenerate({
      prompt: [{ role: 'user', content: [{ type: 'text', text: 'Call the tool named ready.' }] }],
      tools: [PROBE_TOOL],
      maxOutputTokens: PROBE_TOKENS,
    });
    const stated = await statedWindow(connection);
    const window = connection.context_window ?? stated ?? COMFORTABLE_WINDOW;
    const ok = content.some(({ type }) => type === 'tool-call');
    const remarks = [
      ok ? 'The model answered, and called the test tool.' : NO_CALL,
      window < COMFORTABLE_WINDOW && `Its window of ${window} tokens is small: 32,000 or more works well.`,
      stated && stated !== window && `The server states ${stated} tokens. Leave the window empty to follow it.`,
    ];
    return { ok, message: remarks.filter(Boolean).join(' '), context_window: stated };
  } catch (error) {
    return { ok: false, message: explainFailure(error, connection).message, context_window: null };
  }
}
