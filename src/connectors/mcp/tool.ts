import { z } from 'zod';
import { type BookRow, getBook } from '../../books/book-row.ts';
import { viewBook } from '../../books/books.ts';
import type { Actor } from '../../identity/actor.ts';
import { AppError } from '../../platform/errors.ts';
import type { Platform } from '../../platform/platform.ts';

export interface Caller {
  platform: Platform;
  actor: Actor;
}

export interface McpTool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  input: Input;
  /** It needs an underwriter's key. */
  writes?: boolean;
  run(input: z.output<Input>, caller: Caller): Promise<Record<string, unknown>>;
}

export function tool<Input extends z.ZodObject>(definition: McpTool<Input>): McpTool {
  return definition;
}

export const bookId = z.object({ book_id: z.string().describe('From list_books or create_book') });

/** A model would quote figures from half of the statements as if they were the whole. */
export async function readBook({ platform, actor }: Caller, id: string): Promise<BookRow> {
  const { status } = await viewBook(platform, await getBook(platform.db, actor.organisationId, id));
  if (status === 'processing')
    throw new AppError('conflict', 'The Book is still being read. Ask again in a few seconds.');
  // Fetched again, since the last reading may have ended between the row and its status.
  return getBook(platform.db, actor.organisationId, id);
}
