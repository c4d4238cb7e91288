import type { Db } from '../../platform/database/tables.ts';
import { verifyCitations } from '../evidence/citations.ts';
import { traceFigures } from '../evidence/figures.ts';
import { linksIn } from '../evidence/markdown.ts';
import type { UserEntry } from '../history/entries.ts';
import { printedIn } from '../history/printed.ts';
import type { Figure } from '../messages.ts';
import type { Turn } from './turn.ts';

const FIGURES_NAMED = 20;
const ASSET_KEY = /\/api\/assets\/([^/?#]+)/;
const LEADS_ELSEWHERE = /^(https?:|mailto:|#|\/books\/)/i;

/**
 * Checks the citations, files and figures in the latest round's text, and adds the verdicts to the reply. If an amount
 * is untraced, it returns the message that tells the model so.
 */
export async function checkReply({ situation, reply }: Pick<Turn, 'situation' | 'reply'>): Promise<UserEntry | null> {
  const { platform, chat, book } = situation;
  const texts = reply.takeUncheckedTexts();
  const whole = texts.map(({ text }) => text).join('\n\n');

  const citations = verifyCitations(whole, book?.data ?? null);
  if (citations.length > 0) reply.add({ type: 'data-citations', data: citations });
  const urls = await unsavedFiles(platform.db, chat.organisation_id, whole);
  if (urls.length > 0) reply.add({ type: 'data-unsaved', data: { urls } });

  async function* printed(): ReturnType<typeof printedIn> {
    await reply.save();
    yield* printedIn(platform.db, chat.id);
  }
  const figures: Figure[] = [];
  for (const { text, part } of texts) {
    figures.push(...(await traceFigures(text, printed)).map((figure) => ({ ...figure, part })));
  }
  if (figures.length > 0) reply.add({ type: 'data-figures', data: { figures } });

  const untraced = figures.filter(({ traced }) => !traced);
  return untraced.some(({ kind }) => kind === 'amount') ? challengeTo(untraced, urls) : null;
}

async function unsavedFiles(db: Db, organisationId: string, text: string): Promise<string[]> {
  const links = text.includes(']') ? linksIn(text) : [];
  const keys = links.flatMap(({ url }) => ASSET_KEY.exec(url)?.[1] ?? []);
  const own = db.selectFrom('assets').select('id').where('organisation_id', '=', organisationId);
  const saved = new Set(keys.length > 0 ? (await own.where('id', 'in', keys).execute()).map(({ id }) => id) : []);
  const unsaved = links.filter(({ url, image }) => {
    const key = ASSET_KEY.exec(url)?.[1];
    return key === undefined ? image || !LEADS_ELSEWHERE.test(url) : !saved.has(key);
  });
  return [...new Set(unsaved.map(({ url }) => url))];
}

function challengeTo(untraced: Figure[], unsaved: string[]): UserEntry {
  const named = [...new Set(untraced.map(({ text }) => text))].slice(0, FIGURES_NAMED);
  const lines = [
    `Underwright checked your reply. No tool printed these figures, so the user sees them marked: ${named.join('; ')}.`,
    unsaved.length > 0 && 'It also links to a file that save_artifact never returned.',
    'Compute each one from the files with a tool, or say that you withdraw it. Then give your answer again.',
  ];
  return { kind: 'user', text: `<check>\n${lines.filter(Boolean).join('\n')}\n</check>`, images: [], challenge: true };
}
