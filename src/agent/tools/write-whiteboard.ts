import { z } from 'zod';
import { AppError } from '../../platform/errors.ts';
import { readWhiteboard, whiteboardContentSchema, writeWhiteboard } from '../chats/whiteboard.ts';
import { defineTool } from './tool.ts';

export const writeWhiteboardTool = defineTool({
  name: 'write_whiteboard',
  label: 'Write whiteboard',
  look: { icon: 'board', code_field: 'content', language: 'markdown' },
  description:
    'Replaces all of this chat’s whiteboard with this Markdown: your plan, findings and what is left to do. Keep what the user wrote there.',
  input: z.object({
    content: whiteboardContentSchema,
    notify_user: z.boolean().default(false).describe('Raises a notification. For what the user should not miss'),
  }),
  async run({ content, notify_user }, { platform, chat, sender, whiteboard }) {
    const edit = {
      by: 'agent',
      content,
      revision: whiteboard.revision,
      notify: notify_user ? sender.id : null,
    } as const;
    try {
      const { revision } = Object.assign(whiteboard, await writeWhiteboard(platform, chat, edit));
      return { output: { revision, notified: notify_user } };
    } catch (error) {
      if (!(error instanceof AppError && error.code === 'conflict')) throw error;
      Object.assign(whiteboard, await readWhiteboard(platform.db, chat));
      throw new AppError(
        'stale',
        `Nothing was written, because a user changed the whiteboard meanwhile. Write it again, and keep their text. It now reads:\n${whiteboard.content}`,
      );
    }
  },
});
