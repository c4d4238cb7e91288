import { materializeDocxDocument } from '@silurus/ooxml/node';
import type { ReadHooks } from '../facts/facts.ts';
import { damagedDocx, type Pagination, paginateDocx } from './docx-pages.ts';
import { heading, plain, table } from './syntax.ts';

type Model = Awaited<ReturnType<typeof materializeDocxDocument>>;
type Block = Model['body'][number];
type Paragraph = Extract<Block, { type: 'paragraph' }>;
type Row = Extract<Block, { type: 'table' }>['rows'][number];
type Run = Paragraph['runs'][number];

/** Layout is slow. This is about 60 pages of prose; a paragraph or cell costs as much as 60 characters. */
const MAX_LAYOUT_COST = 200_000;
const LINE_COST = 60;
const BREAKS_NOTE = '_Page marks follow this file’s own page breaks, so they may not match its printed pages._';
const LIST_ITEM = /^ *(- |\d+[.)] )/;

/** The blocks of Markdown on each page of a Word file, as it reads with its tracked changes accepted. */
export async function docxPages(bytes: Uint8Array, hooks: ReadHooks): Promise<string[][]> {
  const model = await materializeDocxDocument(bytes).catch(() => null);
  if (!model || model.parseError) throw damagedDocx();
  // The text is still worth having when the layout fails.
  const laidOut = layoutCost(model.body) <= MAX_LAYOUT_COST && (await paginateDocx(bytes, hooks).catch(() => null));
  const { pageCount, starts } = laidOut || paginateByBreaks(model.body);
  const pages = Array.from({ length: Math.max(1, pageCount) }, (): string[] => []);

  let page = 0;
  for (const [index, block] of model.body.entries()) {
    page = starts.get(String(index)) ?? page;
    if (block.type === 'paragraph') addBlock(pages[page], paragraphMarkdown(block));
    if (block.type !== 'table') continue;
    const [header = [], ...rows] = block.rows.map(cellsOf);
    const rowsByPage = new Map<number, string[][]>([[page, []]]);
    for (const [at, row] of rows.entries()) {
      page = starts.get(`${index}.${at + 1}`) ?? page;
      rowsByPage
        .set(page, rowsByPage.get(page) ?? [])
        .get(page)
        ?.push(row);
    }
    for (const [at, [number, part]] of [...rowsByPage].entries()) {
      // A first row that holds data would be counted twice if it were repeated.
      const repeats = at === 0 || block.rows[0]?.isHeader || !/\d/.test(header.join());
      addBlock(pages[number], table([repeats ? header : [], ...part]));
    }
  }
  pages[0]?.unshift(laidOut ? '' : BREAKS_NOTE, ...margins('Header', model.headers));
  pages.at(-1)?.push(...notesOf(model), ...margins('Footer', model.footers));
  return pages;
}

function layoutCost(blocks: Block[]): number {
  let cost = 0;
  for (const block of blocks) {
    if (block.type === 'paragraph') cost += LINE_COST + block.runs.map(runText).join('').length;
    if (block.type === 'table')
      cost += layoutCost(block.rows.flatMap(({ cells }) => cells.flatMap(({ content }) => content)));
  }
  return cost;
}

function paginateByBreaks(blocks: Block[]): Pagination {
  const starts = new Map<string, number>();
  let page = 0;
  for (const [index, block] of blocks.entries()) {
    if (block.type === 'paragraph' && block.pageBreakBefore && index > 0) page++;
    starts.set(String(index), page);
    if (endsPage(block)) page++;
  }
  return { pageCount: page + 1, starts };
}

function endsPage(block: Block): boolean {
  if (block.type === 'paragraph') return block.runs.some((run) => run.type === 'break' && run.breakType === 'page');
  return block.type === 'pageBreak' || (block.type === 'sectionBreak' && block.kind !== 'continuous');
}

function addBlock(blocks: string[] | undefined, block: string): void {
  if (!blocks || !block) return;
  const continuesList = LIST_ITEM.test(block) && LIST_ITEM.test(blocks.at(-1) ?? '');
  blocks.push(continuesList ? `${blocks.pop()}\n${block}` : block);
}

function paragraphMarkdown(paragraph: Paragraph): string {
  const { numbering, runs } = paragraph;
  const text = plain(runs.map(runText).join('').trim());
  if (!text) return '';
  const marker = numbering && (numbering.format === 'bullet' ? '-' : numbering.text);
  const marked = marker ? `${marker} ${text}` : text;
  const level = headingLevel(paragraph);
  if (level) return heading(level, marked);
  if (numbering) return '   '.repeat(numbering.level) + marked;
  return runs.every((run) => run.type !== 'text' || run.bold || !run.text.trim()) && runs.some(isBold)
    ? `**${text}**`
    : text;
}

function isBold(run: Run): boolean {
  return run.type === 'text' && run.bold;
}

function headingLevel({ outlineLevel, styleId }: Paragraph): number | null {
  if (outlineLevel !== undefined && outlineLevel < 9) return outlineLevel + 1;
  return styleId === 'Title' ? 1 : Number(/^heading ?(\d)$/i.exec(styleId ?? '')?.[1]) || null;
}

function runText(run: Run): string {
  if (run.revision?.kind === 'deletion' || run.revision?.kind === 'moveFrom') return '';
  switch (run.type) {
    case 'text':
      if (run.noteRef) return `[^${run.noteRef.kind}-${run.noteRef.id}]`;
      if (run.strikethrough && run.text.trim()) return `~~${run.text}~~`;
      // Otherwise a raised 2 after 1,000 would read as 1,0002.
      if (run.vertAlign === 'super' && /^\d/.test(run.text)) return `^${run.text}^`;
      return run.hyperlink && run.hyperlink !== run.text ? `[${run.text}](${run.hyperlink})` : run.text;
    case 'field':
      return run.fallbackText;
    case 'break':
      return '\n';
    case 'ptab':
      return '\t';
    case 'shape':
      return (run.textBlocks ?? []).map(({ text }) => `\n${text}\n`).join('');
    case 'image':
    case 'chart':
    case 'math':
      return `[${run.type}]`;
    default:
      return '';
  }
}

/** A merged cell keeps its text in its first column, so that the others stay under their titles. */
function cellsOf({ cells, gridBefore = 0 }: Row): string[] {
  const blanks = (count: number): string[] => Array(Math.max(0, count)).fill('');
  return [
    ...blanks(gridBefore),
    ...cells.flatMap(({ content, colSpan }) => [flatText(content), ...blanks(colSpan - 1)]),
  ];
}

/** For places where Markdown allows no blocks. */
function flatText(blocks: Block[]): string {
  const lines = blocks.flatMap((block) => {
    if (block.type === 'table') return block.rows.map((row) => cellsOf(row).join('; '));
    if (block.type !== 'paragraph') return [];
    const marker = block.numbering && (block.numbering.format === 'bullet' ? '- ' : `${block.numbering.text} `);
    return (marker ?? '') + block.runs.map(runText).join('').trim();
  });
  return lines.filter(Boolean).join('\n');
}

function margins(label: string, { first, default: usual, even }: Model['headers']): string[] {
  const texts = [first, usual, even].map((margin) => oneLine(flatText(margin?.body ?? [])));
  return [...new Set(texts)].filter(Boolean).map((text) => `_${label}: ${text}_`);
}

function notesOf({ footnotes = [], endnotes = [], comments = [] }: Model): string[] {
  const define = (kind: string, notes: typeof footnotes): string[] =>
    notes.flatMap(({ id, content }) => {
      const text = oneLine(flatText(content).replace(/^\[\^[^\]]*\]/, ''));
      return text ? `[^${kind}-${id}]: ${text}` : [];
    });
  const remarks = comments.map(
    ({ author, text }) => `> Comment${author ? ` by ${oneLine(author)}` : ''}: ${oneLine(text)}`,
  );
  return [...define('footnote', footnotes), ...define('endnote', endnotes), ...remarks];
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
