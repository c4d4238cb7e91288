import type { Db } from '../../platform/database/tables.ts';
import { type WebResearch, webResearchSchema } from '../../underwriting/schema/papers.ts';
import type { ResearchRow } from './tables.ts';

export function researchRow(db: Db, bookId: string): Promise<ResearchRow | undefined> {
  return db.selectFrom('research').selectAll().where('book_id', '=', bookId).executeTakeFirst();
}

/** What a Book's data shows as `web_research`. A run that fails leaves it as it was. */
export async function storedResearch(db: Db, bookId: string): Promise<WebResearch | null> {
  const result = (await researchRow(db, bookId))?.result;
  return result ? webResearchSchema.parse(JSON.parse(result)) : null;
}
