import { z } from 'zod';
import { pathSchema } from './inputs.ts';
import { defineTool } from './tool.ts';

export const writeFile = defineTool({
  name: 'write_file',
  label: 'Write file',
  look: { icon: 'file', code_field: 'content' },
  description: 'Writes text to a file in the sandbox, replacing what it held. Missing folders are made.',
  input: z.object({ path: pathSchema, content: z.string() }),
  usesSandbox: true,
  async run(input, { sandbox, resolve }) {
    const path = resolve(input.path);
    await (await sandbox()).writeFile(path, input.content);
    return { output: { path, bytes: Buffer.byteLength(input.content) } };
  },
});
