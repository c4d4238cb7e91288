import { z } from 'zod';
import { cleanText } from '../../platform/text.ts';
import { SECOND } from '../../platform/time.ts';
import { gather, type Mailbox, UNITS } from './mailbox.ts';
import { envelopeOf, envelopeSchema } from './messages.ts';

const PAGE_SIZE = 20;
const MOST_LIST_CALLS = 10;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'" };

const hitSchema = envelopeSchema.extend({ snippet: z.string() });
type Hit = z.infer<typeof hitSchema>;

export const searchResultSchema = z.object({
  messages: z.array(hitSchema).describe('Newest first'),
  next_query: z.string().nullable().describe('Finds the older matches; null when there are no more'),
  incomplete: z.string().nullable().describe('Says so when some matches could not be read'),
});
export type SearchResult = z.infer<typeof searchResultSchema>;

export async function searchMail(mailbox: Mailbox, query: string): Promise<SearchResult> {
  const { ids, more } = await listIds(mailbox, query);
  const { found, incomplete } = await gather(ids, (id) => readHit(mailbox, id));
  const messages = found.sort((a, b) => b.date.localeCompare(a.date));
  return { messages, next_query: more ? olderThan(query, messages) : null, incomplete };
}

/** Gmail may send a short or empty page and still have more. Its estimate of the total is no count, and is not used. */
async function listIds(mailbox: Mailbox, q: string): Promise<{ ids: string[]; more: boolean }> {
  const ids: string[] = [];
  let pageToken: string | undefined;
  for (let calls = 0; calls < MOST_LIST_CALLS; calls++) {
    const request = { userId: 'me', q, maxResults: PAGE_SIZE - ids.length, pageToken };
    const page = await mailbox.call(UNITS.list, (users) => users.messages.list(request));
    ids.push(...(page?.messages ?? []).flatMap(({ id }) => id ?? []));
    pageToken = page?.nextPageToken ?? undefined;
    if (!pageToken || ids.length >= PAGE_SIZE) break;
  }
  return { ids, more: pageToken !== undefined };
}

async function readHit(mailbox: Mailbox, id: string): Promise<Hit> {
  const request = { userId: 'me', id, format: 'metadata', metadataHeaders: ['From', 'Subject'] };
  const raw = await mailbox.call(UNITS.headers, (users) => users.messages.get(request));
  const snippet = (raw.snippet ?? '').replace(/&(amp|lt|gt|quot|#39);/g, (whole, name) => ENTITIES[name] ?? whole);
  return { ...envelopeOf(raw), snippet: cleanText(snippet) };
}

/** The next page begins within the last one's oldest second, so a message may repeat but none is skipped. */
function olderThan(query: string, page: Hit[]): string {
  const seconds = page.map(({ date }) => Math.floor(Date.parse(date) / SECOND));
  const [newest, oldest] = [seconds[0], seconds.at(-1)];
  if (oldest === undefined) return query;
  return `${query.replace(/\s*\bbefore:\d{9,}$/, '')} before:${oldest === newest ? oldest : oldest + 1}`.trim();
}
