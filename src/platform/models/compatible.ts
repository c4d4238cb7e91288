import {
  APICallError,
  type LanguageModelV3,
  type LanguageModelV3CallOptions,
  type LanguageModelV3Message,
  type LanguageModelV3Middleware,
} from '@ai-sdk/provider';
import { imagesAfterToolResults } from './tool-images.ts';

// Servers that speak Chat Completions differ in its corners, and nothing tells which kind one is.

type Body = Record<string, unknown> & { messages: Record<string, unknown>[] };

const NAME = 'compatible';
/** What Google documents for a call that has no signature of its own, such as another model's. */
const NO_SIGNATURE = 'skip_thought_signature_validator';

/** Changes to a request for a server that refuses it as it is, in the order in which they are tried. */
const CONCESSIONS: { refusal: RegExp; change(body: Body): Body }[] = [
  {
    refusal: /max_completion_tokens/,
    change: ({ max_tokens, ...body }) => ({ ...body, max_completion_tokens: max_tokens }),
  },
  {
    refusal: /max_(completion_|output_|new_)?tokens/i,
    change: ({ max_tokens: _old, max_completion_tokens: _new, ...body }) => body,
  },
  {
    refusal: /\breasoning_content\b.*(unsupported|not permitted|not allowed|unknown)/i,
    change: without('reasoning_content'),
  },
  { refusal: /\breasoning\b.*(unsupported|not permitted|not allowed|unknown)/i, change: without('reasoning') },
];

/** The concessions that each model at each address has needed, so that it is refused only once. */
const conceded = new Map<string, Set<(typeof CONCESSIONS)[number]>>();

export async function compatibleModel(
  id: string,
  settings: { baseURL: string; apiKey: string; fetch: typeof fetch },
): Promise<LanguageModelV3> {
  const [{ createOpenAICompatible }, { wrapLanguageModel }] = await Promise.all([
    import('@ai-sdk/openai-compatible'),
    import('ai'),
  ]);
  const key = `${settings.baseURL} ${id}`;
  const made = conceded.get(key) ?? new Set();
  conceded.set(key, made);

  async function conceding<Result>(call: () => PromiseLike<Result>): Promise<Result> {
    try {
      return await call();
    } catch (error) {
      const isRefusal = APICallError.isInstance(error) && [400, 422].includes(error.statusCode ?? 0);
      // A refusal for length names the cap too, but it is the history that must shrink.
      const said = isRefusal && !/context/i.test(error.message) ? `${error.message} ${error.responseBody}` : '';
      const concession = CONCESSIONS.find((each) => !made.has(each) && each.refusal.test(said));
      if (!concession) throw error;
      made.add(concession);
      return conceding(call);
    }
  }

  const provider = createOpenAICompatible({
    name: NAME,
    ...settings,
    includeUsage: true,
    supportsStructuredOutputs: true,
    transformRequestBody: (body) => [...made].reduce((sent, { change }) => change(sent), withReasoning(body as Body)),
  });
  const corners: LanguageModelV3Middleware = {
    specificationVersion: 'v3',
    transformParams: async ({ params }) => withSignatures(params, /gemini/i.test(id)),
    wrapGenerate: ({ doGenerate }) => conceding(doGenerate),
    wrapStream: ({ doStream }) => conceding(doStream),
  };
  return wrapLanguageModel({ model: provider(id), middleware: [imagesAfterToolResults, corners] });
}

/** llama.cpp and DeepSeek read earlier reasoning from `reasoning_content`, and Ollama from `reasoning`. */
function withReasoning(body: Body): Body {
  const messages = body.messages.map((message) => ({ ...message, reasoning: message.reasoning_content }));
  return { ...body, messages };
}

function without(field: string): (body: Body) => Body {
  return (body) => ({ ...body, messages: body.messages.map((message) => ({ ...message, [field]: undefined })) });
}

/** The client files Gemini's signatures under our name, and looks for them under Google's. */
function withSignatures(params: LanguageModelV3CallOptions, isGemini: boolean): LanguageModelV3CallOptions {
  const prompt = params.prompt.map((message): LanguageModelV3Message => {
    if (message.role !== 'assistant') return message;
    const firstCall = message.content.find(({ type }) => type === 'tool-call');
    const content = message.content.map((part) => {
      const standIn = isGemini && part === firstCall ? NO_SIGNATURE : undefined;
      const thoughtSignature = part.providerOptions?.[NAME]?.thoughtSignature ?? standIn;
      return thoughtSignature ? { ...part, providerOptions: { google: { thoughtSignature } } } : part;
    });
    return { ...message, content };
  });
  return { ...params, prompt };
}
