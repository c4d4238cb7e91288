import { posix } from 'node:path';
import { z } from 'zod';
import { linkTo, storeAsset } from '../../assets/assets.ts';
import { pathSchema } from './inputs.ts';
import { defineTool } from './tool.ts';

const MAX_MEGABYTES = 100;

export const saveArtifact = defineTool({
  name: 'save_artifact',
  label: 'Save artifact',
  look: { icon: 'download' },
  description: `Gives the user a file of up to ${MAX_MEGABYTES} MB from the sandbox, and returns its permanent url for your reply. It is a copy: save again after a change.`,
  input: z.object({ path: pathSchema }),
  usesSandbox: true,
  async run(input, { platform, chat, sandbox, resolve }) {
    const path = resolve(input.path);
    const bytes = await (await sandbox()).readFile(path, { maxBytes: MAX_MEGABYTES * 1024 * 1024 });
    const owner = { organisationId: chat.organisation_id, ownerId: chat.id };
    return { output: linkTo(await storeAsset(platform, { ...owner, name: posix.basename(path), bytes })) };
  },
});
