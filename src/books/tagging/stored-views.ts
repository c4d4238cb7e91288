import type { Db } from '../../platform/database/tables.ts';
import type { ModelView } from '../../underwriting/book-data.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    /** A row is written before the model is asked, so that no question is put twice. `view` is JSON, if it gave one. */
    model_views: { book_id: string; question_id: string; organisation_id: string; view: string | null };
  }
}

export async function storedViews(db: Db, bookId: string): Promise<ModelView[]> {
  const own = db.selectFrom('model_views').select('view').where('book_id', '=', bookId);
  const rows = await own.orderBy('question_id').execute();
  return rows.flatMap(({ view }) => (view === null ? [] : JSON.parse(view)));
}
