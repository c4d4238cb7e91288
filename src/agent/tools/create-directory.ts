import { z } from 'zod';
import { pathSchema } from './inputs.ts';
import { defineTool } from './tool.ts';

export const createDirectory = defineTool({
  name: 'create_directory',
  label: 'Create folder',
  look: { icon: 'folder' },
  description: 'Makes a folder in the sandbox, with any missing folders above it.',
  input: z.object({ path: pathSchema }),
  usesSandbox: true,
  async run(input, { sandbox, resolve }) {
    const path = resolve(input.path);
    await (await sandbox()).makeDirectory(path);
    return { output: { path } };
  },
});
