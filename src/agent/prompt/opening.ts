import { readAsset } from '../../assets/assets.ts';
import type { BookRow } from '../../books/book-row.ts';
import { UnreadableFile } from '../../documents/facts/facts.ts';
import { type Cents, formatMoney } from '../../ledger/money.ts';
import type { Db } from '../../platform/database/tables.ts';
import { timestamp } from '../../platform/time.ts';
import type { BookData } from '../../underwriting/book-data.ts';
import type { Range } from '../../underwriting/schema/questions.ts';
import { isFile, loadTree } from '../../workspaces/tree.ts';
import { type Checkout, getWorkspace } from '../../workspaces/workspace-row.ts';
import { storedAttachments, viewAttachment } from '../chats/attachments.ts';
import { DEAL_PATH } from '../context/book-files.ts';
import type { Situation } from '../context/situation.ts';
import type { StoredImage, UserEntry } from '../history/entries.ts';
import { storePage } from '../history/images.ts';
import type { Attachment, Outcome } from '../messages.ts';
import { PLAYBOOKS_FOLDER, startedBy } from '../playbooks/library.ts';
import { decidedProposals } from '../proposals/proposals.ts';
import type { TurnRow } from '../tables.ts';

const NAMES_LISTED = 30;
const QUESTIONS_LISTED = 5;
const IMAGES_SHOWN = 5;
/** A small model heeds a line that follows the message far more often than the system prompt. */
const REMINDER = 'Call a tool to compute any figure before you state it.';

const DECISIONS = {
  accepted: 'The user accepted ID.',
  rejected: 'The user rejected ID.',
  undone: 'A user has undone ID, so it no longer counts.',
  partly_undone: 'A user has undone part of ID.',
};

/** What changes from turn to turn, by topic. It follows the user's message, so that the cached prefix never changes. */
export async function currentFacts({
  platform: { db },
  chat,
  sender,
  book,
  playbooks,
  whiteboard,
}: Situation): Promise<Record<string, string>> {
  const facts: Record<string, string> = {
    date: `Today is ${timestamp().slice(0, 10)} (UTC).`,
    sender: `The user is ${JSON.stringify(sender.name)}.`,
  };
  if (book)
    Object.assign(facts, { book: describeBook(book), doubt: describeDoubt(book.data), deal: describeDeal(book.row) });
  const usable = playbooks.flatMap(({ name, description, problem }) => (problem ? [] : `${name}: ${description}`));
  if (usable.length > 0) {
    facts.playbooks = `When a task fits a playbook, first read ${PLAYBOOKS_FOLDER}/NAME/SKILL.md. They are:\n${usable.join('\n')}`;
  }
  if (chat.workspace_id) {
    const workspace = await getWorkspace(db, chat.organisation_id, chat.workspace_id);
    facts.workspace = await describeWorkspace(db, { workspace, personId: sender.id });
  }
  const uploads = (await storedAttachments(db, chat)).map((row) => viewAttachment(row).path);
  if (uploads.length > 0) facts.uploads = `The chat's uploads: ${listed(uploads.toReversed())}.`;
  if (whiteboard.edited_by) {
    facts.whiteboard = `A user has edited the whiteboard. It now reads: ${JSON.stringify(whiteboard.content)}`;
  }
  for (const { id, status } of await decidedProposals(db, chat)) facts[id] = DECISIONS[status].replace('ID', id);
  return facts;
}

function describeBook({ row, data, version }: NonNullable<Situation['book']>): string {
  const { documents, tampering, warnings } = data.parsed;
  const risky = tampering.filter(({ risk }) => risk === 'medium' || risk === 'high');
  const suspect = documents.filter(({ id }) => risky.some(({ document_id }) => document_id === id));
  const excluded = documents.filter((document) => document.excluded);
  const doubtful = documents.filter(({ status }) => status === 'needs_review' || status === 'failed');
  return [
    `The Book is ${JSON.stringify(row.name)}, at version ${version}.`,
    documents.length > 0 ? `Its documents: ${namesOf(documents)}.` : 'It has no documents yet.',
    warnings.find(({ code }) => code === 'still_reading')?.message,
    doubtful.length > 0 && `These need review or could not be read: ${namesOf(doubtful)}.`,
    suspect.length > 0 && `These show signs of tampering: ${namesOf(suspect)}.`,
    excluded.length > 0 && `A person left these out of every figure: ${namesOf(excluded)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function describeDoubt({ analytics }: BookData): string {
  const { questions, ranges, screening, basis } = analytics;
  if (questions.length === 0) return 'No question about the tags is open.';
  const money = (amount: Cents | null): string =>
    amount === null ? 'unknown' : formatMoney(amount, basis.currency ?? undefined);
  const between = ({ low, high }: Range): string => `between ${money(low)} and ${money(high)}`;
  return [
    `Open questions leave true revenue ${between(ranges.true_revenue)}, and debt payments ${between(ranges.debt_payments)}.`,
    screening.settled ? 'No answer could change the screening.' : 'An answer could change the screening.',
    `The largest of ${questions.length}:`,
    ...questions
      .slice(0, QUESTIONS_LISTED)
      .map(({ id, text, decisive }) => `${id}${decisive ? ' (decisive)' : ''}: ${JSON.stringify(text)}`),
  ].join('\n');
}

function describeDeal({ deal_status, notes }: BookRow): string {
  return `The deal's status is ${deal_status}.${notes ? ` The team's notes on it are in ${DEAL_PATH}.` : ''}`;
}

/** Files near the top come first, since that is where a team keeps its policy and templates. */
async function describeWorkspace(db: Db, checkout: Checkout): Promise<string> {
  const depth = (path: string): number => path.split('/').length;
  const paths = [...(await loadTree(db, checkout))].flatMap(([path, entry]) => (isFile(entry) ? path : []));
  paths.sort().sort((a, b) => depth(a) - depth(b));
  return paths.length > 0 ? `The workspace's files: ${listed(paths)}.` : 'The workspace has no files yet.';
}

function namesOf(documents: { name: string }[]): string {
  return listed(documents.map(({ name }) => name));
}

function listed(names: string[]): string {
  const shown = names.slice(0, NAMES_LISTED).map((name) => JSON.stringify(name));
  return shown.join(', ') + (names.length > NAMES_LISTED ? ` and ${names.length - NAMES_LISTED} more` : '');
}

/** The user's message, with its images and with whatever has changed since the last turn. */
export async function openingEntry(situation: Situation, facts: Record<string, string>): Promise<UserEntry> {
  const { platform, chat, request, model } = situation;
  const earlier = await platform.db
    .selectFrom('chat_turns')
    .select(['facts', 'outcome'])
    .where('chat_id', '=', chat.id)
    .where('status', '=', 'done')
    .orderBy('position', 'desc')
    .limit(1)
    .executeTakeFirst();
  const told: Record<string, string> = JSON.parse(earlier?.facts ?? '{}');
  const outcome: Outcome | null = JSON.parse(earlier?.outcome ?? 'null');

  const notes = Object.entries(facts).flatMap(([topic, fact]) => (told[topic] === fact ? [] : [fact]));
  if (told.book && told.book !== facts.book) {
    notes.push('The Book has changed since your last turn, so earlier figures may be out of date. Compute them again.');
  }
  if (told.workspace && !facts.workspace) notes.push('The workspace has been deleted, with all its files.');
  if (outcome?.ending?.message) notes.push(`Your last turn ended early: ${outcome.ending.message}`);
  if (facts.book || facts.uploads || chat.portfolio) notes.push(REMINDER);
  const entry = plainEntry(request, notes);
  const playbook = startedBy(request.text, situation.playbooks);
  if (playbook) {
    const opening = `The user has started this playbook. Follow it. Its files are in ${PLAYBOOKS_FOLDER}/${playbook.name}/.`;
    entry.text += `\n\n<playbook>\n${opening}\n\n${playbook.instructions}\n</playbook>`;
  }
  return { ...entry, images: model.vision ? await attachedImages(situation) : [] };
}

export function plainEntry(row: TurnRow, notes: string[] = []): UserEntry {
  const paths = attachmentsOf(row).map(({ path }) => path);
  const lines = paths.length > 0 ? [`Attached to this message: ${listed(paths)}.`, ...notes] : notes;
  // A name chosen by a stranger must not close the block and speak as the user.
  const context = lines.length > 0 && `<context>\n${lines.join('\n').replaceAll('<', '\\u003c')}\n</context>`;
  return { kind: 'user', text: [row.text, context].filter(Boolean).join('\n\n'), images: [] };
}

function attachmentsOf(row: TurnRow): Attachment[] {
  return JSON.parse(row.attachments);
}

/** A picture that cannot be shown is still on disk, and view_file tells the model what is wrong with it. */
async function attachedImages(situation: Situation): Promise<StoredImage[]> {
  const { platform, chat, request } = situation;
  const ids = attachmentsOf(request).flatMap(({ id, mime_type }) => (mime_type.startsWith('image/') ? [id] : []));
  if (ids.length === 0) return [];
  const rows = (await storedAttachments(platform.db, chat)).filter(({ id }) => ids.includes(id));
  const images: StoredImage[] = [];
  for (const { name, asset_key } of rows.slice(0, IMAGES_SHOWN)) {
    try {
      images.push((await storePage(situation, { name, bytes: await readAsset(platform, asset_key) }, 1)).image);
    } catch (error) {
      if (!(error instanceof UnreadableFile)) throw error;
    }
  }
  return images;
}
