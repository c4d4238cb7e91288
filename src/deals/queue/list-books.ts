import { nameOf } from '../../books/listing/index-book.ts';
import { rulesVersion } from '../../books/load-book.ts';
import { readPolicy } from '../../books/policy.ts';
import type { BookRow } from '../../books/tables.ts';
import { byId } from '../../common/collections.ts';
import type { Actor } from '../../identity/actor.ts';
import { listMembers } from '../../identity/organisations.ts';
import type { Platform } from '../../platform/platform.ts';
import { figuresOf } from './figures.ts';
import { findBooks } from './find-books.ts';
import { catchUp } from './ranking.ts';
import type { BookPage, BookQuery, ListedBook, QueueFilter } from './schemas.ts';

export async function listBooks(platform: Platform, actor: Actor, query: BookQuery): Promise<BookPage> {
  const catching_up = restsOnFigures(query) && !(await catchUp(platform, actor.organisationId));
  const { rows, next_cursor } = await findBooks(platform.db, actor, query);
  return { books: await asListed(platform, actor.organisationId, rows), next_cursor, catching_up };
}

function restsOnFigures({ verdict, questions, sort = 'created_at' }: QueueFilter): boolean {
  return verdict !== undefined || questions !== undefined || sort !== 'created_at';
}

export async function asListed(platform: Platform, organisationId: string, books: BookRow[]): Promise<ListedBook[]> {
  const ofRules = rulesVersion(await readPolicy(platform, organisationId));
  const members = byId(await listMembers(platform.db, organisationId));
  return (await figuresOf(platform, books, ofRules)).map(({ book, ...shown }) => {
    const { id, deal_status, created_at, updated_at, broker, broker_email } = book;
    const member = members.get(book.assignee_id ?? '');
    const assignee = member ? { id: member.id, name: member.name } : null;
    const name = nameOf(book, shown.figures);
    return { id, name, deal_status, created_at, updated_at, assignee, broker, broker_email, ...shown };
  });
}
