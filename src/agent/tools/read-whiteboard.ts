import { z } from 'zod';
import { readWhiteboard } from '../chats/whiteboard.ts';
import { defineTool } from './tool.ts';

export const readWhiteboardTool = defineTool({
  name: 'read_whiteboard',
  label: 'Read whiteboard',
  look: { icon: 'board' },
  description: 'Reads this chat’s whiteboard, a scratchpad that you and the user share.',
  input: z.object({}),
  async run(_input, { platform, chat, whiteboard }) {
    const { content } = Object.assign(whiteboard, await readWhiteboard(platform.db, chat));
    return { output: { content }, text: content || 'The whiteboard is empty.' };
  },
});
