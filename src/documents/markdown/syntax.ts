const PAGE_MARK = /^(?=<!-- page \d+ -->$)/m;

/** Each page starts with a mark, such as `<!-- page 3 -->`. A workbook's sheets are its pages. */
export function joinPages(pages: string[][]): string {
  const marked = pages.map((blocks, index) => [`<!-- page ${index + 1} -->`, ...blocks.filter(Boolean)].join('\n\n'));
  return `${marked.join('\n\n')}\n`;
}

/** The pages again, each with its mark. */
export function splitPages(markdown: string): string[] {
  return markdown.split(PAGE_MARK);
}

/** The number in a line that is a page's mark, or null for any other line. */
export function pageOfMark(line: string): number | null {
  return Number(/^<!-- page (\d+) -->$/.exec(line)?.[1]) || null;
}

/** Escapes only what could pass for structure, so that searching the result finds what the page says. */
export function plain(text: string): string {
  return text.replaceAll('<!--', '<\\!--').replace(/^(?=#{1,6} |\||>|```|[-=]+$)/gm, '\\');
}

export function heading(level: number, text: string): string {
  return `${'#'.repeat(Math.min(6, level))} ${text.replace(/\s+/g, ' ')}`;
}

/** The first row is the header. */
export function table(rows: string[][]): string {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (width === 0) return '';
  const line = (cells: string[]): string =>
    `| ${Array.from({ length: width }, (_, column) => cell(cells[column] ?? '')).join(' | ')} |`;
  const [header = [], ...body] = rows;
  return [line(header), line(Array(width).fill('---')), ...body.map(line)].join('\n');
}

function cell(text: string): string {
  return text
    .trim()
    .replace(/\\?\|/g, '\\|')
    .replace(/\s*[\r\n]\s*/g, '<br>');
}
