import { LLMock } from '@copilotkit/aimock';
import { parseJsonEventStream, readUIMessageStream, uiMessageChunkSchema } from 'ai';

const FROM_THE_SERVER = /^(The images from the tool results|<check>)/;
let calls = 0;

/** A reply that calls one tool. */
export function call(name, input = {}) {
  return { toolCalls: [{ name, arguments: JSON.stringify(input), id: `call_${++calls}` }] };
}

export function contentOf({ content }) {
  return Array.isArray(content) ? content.map((part) => part.text ?? '').join('\n') : (content ?? '');
}

/**
 * A scripted model that speaks all four providers' formats. `script('some words', steps)` answers a message that holds
 * those words with one step for each round. A step is text, a `call(...)`, any aimock response, or a function of
 * `{ results, request }` that returns one; `results` are the texts of the turn's tool results so far.
 */
export async function startModel() {
  const mock = new LLMock({ port: 0, host: '127.0.0.1', logLevel: 'silent', journalMaxEntries: 1 });
  await mock.start();
  const requests = [];

  function turnOf({ messages }) {
    const asked = messages.findLastIndex((each) => each.role === 'user' && !FROM_THE_SERVER.test(contentOf(each)));
    const since = messages.slice(asked + 1);
    const results = since.filter(({ role }) => role === 'tool').map(contentOf);
    const challenges = since.filter((each) => contentOf(each).startsWith('<check>')).length;
    return { question: contentOf(messages[asked]), results, round: results.length + challenges };
  }

  return {
    mock,
    /** Every request, in the form of Chat Completions whichever provider's it was. */
    requests,
    env: { UNDERWRIGHT_MODEL: 'compatible/scripted', UNDERWRIGHT_MODEL_URL: `${mock.url}/v1` },
    /** `options` are aimock's, such as `latency` and `chunkSize`. */
    script(words, steps, options = {}) {
      mock.prependFixture({
        ...options,
        match: { predicate: (request) => turnOf(request).question.includes(words) },
        async response(request) {
          requests.push(request);
          const { results, round } = turnOf(request);
          const step = steps[Math.min(round, steps.length - 1)];
          const reply = typeof step === 'function' ? await step({ results, request }) : step;
          return typeof reply === 'string' ? { content: reply } : reply;
        },
      });
    },
    close: () => mock.stop(),
  };
}

/** The chunks of a streamed reply, each checked by the AI SDK's own schema. */
export async function* chunksOf(response) {
  if (!response.ok) throw Object.assign(new Error((await response.json()).error.message), { status: response.status });
  for await (const parsed of parseJsonEventStream({ stream: response.body, schema: uiMessageChunkSchema })) {
    if (!parsed.success) throw parsed.error;
    yield parsed.value;
  }
}

/** Reads a streamed reply to its end, as the AI SDK's client does. */
export async function readReply(response) {
  const chunks = [];
  for await (const chunk of chunksOf(response)) chunks.push(chunk);
  const stream = ReadableStream.from(chunks.filter(({ type }) => type !== 'error'));
  let message = { parts: [] };
  for await (message of readUIMessageStream({ stream, terminateOnError: true }));
  return { ...describeReply(message), chunks };
}

export function describeReply({ parts, metadata }) {
  const texts = parts.filter(({ type }) => type === 'text').map(({ text }) => text);
  return { parts, ...metadata, text: texts.join('\n'), tools: parts.filter((part) => part.toolCallId) };
}

/** A new chat. `say` runs a turn to its end; `begin` only sends the message. */
export async function openChat(client, options = {}) {
  const { id } = await client.post('/api/chats', options);
  const path = `/api/chats/${id}`;
  const begin = (text, extra = {}) => client.send('POST', `${path}/messages`, { text, ...extra });
  return { id, path, begin, say: async (text, extra = {}) => readReply(await begin(text, extra)) };
}
