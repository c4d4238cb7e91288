import type {
  LanguageModelV3FilePart,
  LanguageModelV3Message,
  LanguageModelV3Middleware,
  LanguageModelV3ToolResultPart,
} from '@ai-sdk/provider';

/**
 * Chat Completions takes only text in a tool's result, and would be sent an image as base64 text: unseen, and billed.
 * The images follow the results in a user message instead.
 */
export const imagesAfterToolResults: LanguageModelV3Middleware = {
  specificationVersion: 'v3',
  transformParams: async ({ params }) => ({ ...params, prompt: params.prompt.flatMap(withImagesMoved) }),
};

function withImagesMoved(message: LanguageModelV3Message): LanguageModelV3Message[] {
  if (message.role !== 'tool') return [message];
  const results = message.content.filter((part) => part.type === 'tool-result');
  const images = results.flatMap(imagesOf);
  const textOnly: LanguageModelV3Message = { ...message, content: results.map(withTextOnly) };
  if (images.length === 0) return [textOnly];
  const caption = { type: 'text', text: 'The images from the tool results above, in order:' } as const;
  return [textOnly, { role: 'user', content: [caption, ...images] }];
}

function imagesOf({ output }: LanguageModelV3ToolResultPart): LanguageModelV3FilePart[] {
  if (output.type !== 'content') return [];
  return output.value
    .filter((part) => part.type === 'image-data')
    .map(({ data, mediaType }) => ({ type: 'file', data, mediaType }));
}

function withTextOnly(result: LanguageModelV3ToolResultPart): LanguageModelV3ToolResultPart {
  if (result.output.type !== 'content') return result;
  const texts = result.output.value.filter((part) => part.type === 'text');
  return { ...result, output: { type: 'text', value: texts.map(({ text }) => text).join('\n') } };
}
