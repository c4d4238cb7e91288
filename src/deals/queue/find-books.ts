import { type SelectQueryBuilder, sql } from 'kysely';
import { searchWords } from '../../books/listing/search-terms.ts';
import type { BookRow } from '../../books/tables.ts';
import { best } from '../../common/collections.ts';
import type { Actor } from '../../identity/actor.ts';
import type { Db, Tables } from '../../platform/database/tables.ts';
import { AppError } from '../../platform/errors.ts';
import type { BookQuery, QueueFilter, SortKey } from './schemas.ts';

export const OPEN_STATUSES = ['new', 'in_review'] as const;

/** A word in this many Books is common, and counting them stops there. */
const COMMON = 200;

const SORT_COLUMNS = {
  created_at: 'created_at',
  amount_asked: 'rank_asked',
  revenue: 'rank_revenue',
  open_questions: 'rank_questions',
} as const satisfies Record<SortKey, keyof Tables['books']>;

type Books<Row> = SelectQueryBuilder<Tables, 'books', Row>;

/** One page of the queue. A cursor names the last row seen, so a page costs the same however deep it lies. */
export async function findBooks(
  db: Db,
  actor: Actor,
  query: BookQuery,
): Promise<{ rows: BookRow[]; next_cursor: string | null }> {
  const { sort = 'created_at', order = 'desc', cursor, limit } = query;
  const column = SORT_COLUMNS[sort];
  const words = searchWords(query.search ?? '');
  const lead = await leadingWord(db, actor.organisationId, words, sort);
  const others = words.filter((word) => word !== lead);
  let books = others.reduce(withWord, filtered(db.selectFrom('books').selectAll('books'), actor, query));
  let keys = [`books.${column}`, 'books.id'];

  if (lead === undefined) {
    books = books.where('books.organisation_id', '=', actor.organisationId);
  } else {
    books = books.innerJoin('book_terms as hit', (join) =>
      join
        .onRef('hit.book_id', '=', 'books.id')
        .on('hit.organisation_id', '=', actor.organisationId)
        .on('hit.term', '=', lead),
    ) as typeof books;
    // The word's index is in this order already.
    if (sort === 'created_at') keys = ['hit.book_created_at', 'hit.book_id'];
  }
  const refs = keys.map((key) => sql.ref(key));
  if (cursor) {
    const beyond = sql.raw(order === 'desc' ? '<' : '>');
    books = books.where(sql<boolean>`(${sql.join(refs)}) ${beyond} (${sql.join(parseCursor(cursor, sort))})`);
  }
  const rows = await refs
    .reduce((sorted, ref) => sorted.orderBy(ref, order), books)
    .limit(limit + 1)
    .execute();
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { rows: rows.slice(0, limit), next_cursor: last ? `${last[column]}~${last.id}` : null };
}

function parseCursor(cursor: string, sort: SortKey): [value: string | number, id: string] {
  const [value = '', id = ''] = cursor.split('~');
  if (sort === 'created_at') return [value, id];
  if (!Number.isSafeInteger(Number(value)))
    throw new AppError('invalid_input', 'That cursor belongs to a different sort order.');
  return [Number(value), id];
}

function filtered<Row>(all: Books<Row>, actor: Actor, filter: QueueFilter): Books<Row> {
  const { deal_status, assignee, broker, verdict, questions } = filter;
  let books = all;
  if (deal_status === 'open') books = books.where('deal_status', 'in', OPEN_STATUSES);
  else if (deal_status) books = books.where('deal_status', '=', deal_status);
  if (assignee === 'none') books = books.where('assignee_id', 'is', null);
  else if (assignee) books = books.where('assignee_id', '=', assignee === 'me' ? actor.id : assignee);
  if (broker) books = books.where('broker', '=', broker);
  if (verdict) books = books.where('verdict', '=', verdict);
  // Written so that no index fits: the sort's index should drive the query.
  if (questions) books = books.where(sql`rank_questions + 0`, questions === 'open' ? '>' : '=', 0);
  return books;
}

function withWord<Row>(books: Books<Row>, word: string): Books<Row> {
  return books.where(({ exists, selectFrom }) =>
    exists(selectFrom('book_terms').select('term').whereRef('book_id', '=', 'books.id').where('term', '=', word)),
  );
}

/**
 * The word whose index drives a search: the rarest. That index is in order of age, so under another sort a common word
 * would have all its Books sorted, and the sort's own index drives instead.
 */
async function leadingWord(
  db: Db,
  organisationId: string,
  words: string[],
  sort: SortKey,
): Promise<string | undefined> {
  const isByAge = sort === 'created_at';
  if (isByAge && words.length < 2) return words[0];
  const counted: { word: string; count: number }[] = [];
  for (const word of words) {
    const hits = db
      .selectFrom('book_terms')
      .select('book_id')
      .where('organisation_id', '=', organisationId)
      .where('term', '=', word);
    const { count } = await db
      .selectFrom(hits.limit(COMMON).as('hits'))
      .select(({ fn }) => fn.countAll<number>().as('count'))
      .executeTakeFirstOrThrow();
    if (isByAge || count < COMMON) counted.push({ word, count });
  }
  return best(counted, ({ count }) => -count)?.word;
}
