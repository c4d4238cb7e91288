import { formatMoney } from '../../ledger/money.ts';
import type { BookData, Transaction } from '../../underwriting/book-data.ts';
import type { Citation } from '../messages.ts';
import { type Link, linksIn } from './markdown.ts';

const CITE = '#cite:';

/** `[words](#cite:ID)` for a transaction, a returned item or a document, or `[words](#cite:DOCUMENT_ID:PAGE)`. */
function citationLinks(text: string): (Link & { ref: string })[] {
  const links = text.includes(CITE) ? linksIn(text).filter(({ url }) => url.startsWith(CITE)) : [];
  return links.map((link) => ({ ...link, ref: link.url.slice(CITE.length) }));
}

/** For text that leaves the app: each citation becomes its words, and what the Book holds there. */
export function spellOutCitations(text: string, citations: Citation[]): string {
  return citationLinks(text).reduceRight((spelled, { ref, start, end, words }) => {
    const label = citations.find((each) => each.ref === ref)?.label;
    if (label === undefined) return spelled;
    return `${spelled.slice(0, start)}${text.slice(words.start, words.end)} [${label}]${spelled.slice(end)}`;
  }, text);
}

/** A citation stands only as long as its document does. */
export function againstDocuments(citation: Citation, documentIds: Set<string>): Citation {
  if (!citation.source || documentIds.has(citation.source.document_id)) return citation;
  return { ...citation, label: 'Unverified: its document has been deleted', source: null, transaction_id: null };
}

/** Looks up every citation in the text. One that the Book does not bear out is kept, with no source. */
export function verifyCitations(text: string, data: BookData | null): Citation[] {
  const refs = new Set(citationLinks(text).map(({ ref }) => ref));
  if (refs.size === 0) return [];
  const rows = new Map(data?.parsed.transactions.filter(({ id }) => refs.has(id)).map((row) => [row.id, row]));
  return [...refs].map((ref) => {
    const row = rows.get(ref);
    const found = data && (row ? citeTransaction(row, data) : (citeReturnedItem(ref, data) ?? citeDocument(ref, data)));
    return found ?? { ref, label: 'Unverified: the Book has no such row or page', source: null, transaction_id: null };
  });
}

export function citeTransaction(row: Transaction, { parsed }: BookData): Citation {
  const currency = parsed.accounts.find(({ id }) => id === row.account_id)?.currency;
  const label = `${row.date} · ${formatMoney(row.amount, currency)} · ${row.description}`;
  return { ref: row.id, label, source: row.source, transaction_id: row.id };
}

/** One that never posted is printed on a page, but is no transaction. */
function citeReturnedItem(ref: string, { parsed }: BookData): Citation | null {
  const item = parsed.returned_items.find(({ id }) => id === ref);
  if (!item) return null;
  return { ref, label: `${item.date} · Returned · ${item.description}`, source: item.source, transaction_id: null };
}

function citeDocument(ref: string, { parsed }: BookData): Citation | null {
  const [, id, digits] = /^([^:]+)(?::(\d+))?$/.exec(ref) ?? [];
  const document = parsed.documents.find((each) => each.id === id);
  if (!document) return null;
  const cited = { ref, label: document.name, source: { document_id: document.id }, transaction_id: null };
  if (digits === undefined) return cited;
  const page = Number(digits);
  if (page < 1 || page > document.page_count) return null;
  return { ...cited, label: `${document.name}, page ${page}`, source: { ...cited.source, page } };
}
