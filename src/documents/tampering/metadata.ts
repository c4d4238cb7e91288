import { inflateSync } from 'node:zlib';
import { type CalendarDate, calendarDate, daysBetween } from '../../ledger/dates.ts';
import { sayDate } from '../../ledger/phrasing.ts';
import type { Severity, Signal, SignalCode } from '../facts/signals.ts';
import type { StatementFacts } from '../facts/statement-facts.ts';
import { wideString } from '../sources/pdf/annotations.ts';
import type { Pdf } from '../sources/pdf/open-pdf.ts';
import { quoted } from './evidence.ts';

export interface FileHistory {
  producer: string | null;
  creator: string | null;
  /** Other programs that the XMP metadata names. */
  tools: string[];
  /** Milliseconds since 1970. */
  created: number | null;
  modified: number | null;
  /** Whether a page bears the mark that Acrobat leaves where text was edited. Costly, so asked only in need. */
  isTouchedUp(): boolean;
}

/** Programs whose purpose is to change what a page says. */
const EDITOR =
  /\bedit(?:or|ing)?\b|pdf-?edit|sejda|pdfescape|phantompdf|nitro|pdfelement|wondershare|pdffiller|dochub|infix|pdf-xchange(?! (?:lite|standard|printer))|soda ?pdf|pdf ?expert|pdfpen|\bupdf|pdf ?architect|pdfgear|pdfsimpli|lumin|xodo|bluebeam|photoshop|illustrator|\bgimp\b|inkscape|\bcanva\b|coreldraw|affinity|photopea|pixelmator|^draw$|libreoffice draw|acrobat pro(?!.*paper capture)|ilovepdf|smallpdf|pdf ?candy|sambox|pdfguru|pdfaid|pdf ?agile|swifdoo|pdf ?studio|easeus|formswift/i;
/** A statement may be retyped in these, but small banks write theirs in them too. */
const OFFICE = /microsoft\W+(?:office\W+)?(?:word|excel|powerpoint)|google docs/i;
const MERGER = /merge|split|combine|pdfsam|pdftk/i;
const EDITING_MARK = 'TouchUp_TextEdit';
const MAX_INFLATED = { stream: 2_000_000, file: 40_000_000 };
/** The low bits of a zlib stream's first byte. */
const DEFLATE = 8;
const DAYS_TO_ISSUE = 7;
const HOUR = 3_600_000;
const DAY = 24 * HOUR;

export function readFileHistory({ pdfium, document }: Pdf, bytes: Buffer): FileHistory {
  const meta = (key: string): string | null =>
    wideString(pdfium, (buffer, length) => pdfium.api.FPDF_GetMetaText(document, key, buffer, length))
      .replace(/\p{Cc}/gu, '')
      .trim()
      .slice(0, 200) || null;
  const xmp = lastXmpPacket(bytes);
  const xmpDate = (name: string): number | null => Date.parse(xmpValues(xmp, name)[0] ?? '') || null;
  return {
    producer: meta('Producer'),
    creator: meta('Creator'),
    tools: ['pdf:Producer', 'stEvt:softwareAgent', 'xmp:CreatorTool'].flatMap((name) => xmpValues(xmp, name)),
    created: pdfDate(meta('CreationDate')) ?? xmpDate('xmp:CreateDate'),
    modified: pdfDate(meta('ModDate')) ?? xmpDate('xmp:ModifyDate'),
    isTouchedUp: () => holdsEditingMark(bytes),
  };
}

/** Forms are meant to be filled in with an editor, so only a statement's history says anything. */
export function historySignals(history: FileHistory, statements: StatementFacts[]): Signal[] {
  if (statements.length === 0) return [];
  return [...editingSignals(history, statements), ...madeTooEarly(history, statements)];
}

function editingSignals(history: FileHistory, statements: StatementFacts[]): Signal[] {
  const { producer, creator, tools } = history;
  const editor = [producer, ...tools, creator].find((name) => name && EDITOR.test(name));
  const later = laterSave(history, statements);
  if (later && history.isTouchedUp()) {
    const evidence = `A page holds Acrobat’s ${quoted(EDITING_MARK)} mark. ${later}`;
    return [aboutFile('editing_software', 'medium', 'Text in the file was edited in Acrobat.', evidence)];
  }
  if (!editor) {
    const office = [producer, creator].find((name) => name && OFFICE.test(name));
    if (!office)
      return later ? [aboutFile('modified_later', 'low', 'The file was saved again after it was made.', later)] : [];
    return [
      aboutFile(
        'editing_software',
        'low',
        'The file was written in an office program.',
        `The file names ${quoted(office)}.`,
      ),
    ];
  }

  const merged = MERGER.test(producer ?? '') || new Set(statements.map(({ period_end }) => period_end)).size > 1;
  const onlyMerged = merged && (editor !== producer || /ilovepdf|smallpdf|acrobat|candy/i.test(editor));
  const evidence = `The file names ${quoted(editor)}. ${later ?? ''}`.trim();
  return later && !onlyMerged
    ? [
        aboutFile(
          'editing_software',
          'medium',
          'The file was changed in an editing program after it was made.',
          evidence,
        ),
      ]
    : [aboutFile('editing_software', 'low', 'The file passed through an editing program.', evidence)];
}

/** The evidence of a later save. Some editors drop the creation date; then the statement's own date stands in. */
function laterSave({ created, modified }: FileHistory, statements: StatementFacts[]): string | null {
  const saved = modified === null ? null : dayOf(modified);
  if (modified === null || !saved) return null;
  if (created !== null) {
    const made = dayOf(created);
    const evidence = `Created ${made ? sayDate(made) : 'at no known date'}, modified ${sayDate(saved)}.`;
    return modified - created > HOUR ? evidence : null;
  }
  const end = statements
    .flatMap(({ period_end }) => period_end ?? [])
    .sort()
    .at(-1);
  return end && daysBetween(end, saved) > DAYS_TO_ISSUE
    ? `The statement ends on ${sayDate(end)}; the file was modified ${sayDate(saved)}.`
    : null;
}

function holdsEditingMark(bytes: Buffer): boolean {
  let inflated = 0;
  for (
    let at = bytes.indexOf('stream');
    at >= 0 && inflated < MAX_INFLATED.file;
    at = bytes.indexOf('stream', at + 1)
  ) {
    const start = at + (bytes[at + 6] === 0x0d ? 8 : 7);
    if (bytes.toString('latin1', at - 3, at) === 'end' || ((bytes[start] ?? 0) & 0x0f) !== DEFLATE) continue;
    try {
      const content = inflateSync(bytes.subarray(start), { maxOutputLength: MAX_INFLATED.stream });
      if (content.includes(EDITING_MARK)) return true;
      inflated += content.length;
    } catch {
      // Encrypted, or too large for a page's text.
      inflated += MAX_INFLATED.stream / 10;
    }
  }
  return bytes.includes(EDITING_MARK);
}

/** A merged file may keep the dates of its first part, so only the earliest statement counts. */
function madeTooEarly({ created, modified }: FileHistory, statements: StatementFacts[]): Signal[] {
  const [lastRow] = statements.flatMap(({ rows }) => rows.at(-1)?.date ?? []).sort();
  const saved = dayOf(Math.max(created ?? 0, modified ?? 0));
  if (!lastRow || !saved) return [];
  const daysEarly = daysBetween(saved, lastRow);
  // A date years back is a template's, or a clock that was never set.
  if (daysEarly <= 4 || daysEarly > 400) return [];
  const evidence = `Last saved ${sayDate(saved)}, yet it lists a transaction on ${sayDate(lastRow)}.`;
  return [aboutFile('made_before_period_end', 'medium', 'The file is older than its own transactions.', evidence)];
}

function aboutFile(code: SignalCode, severity: Severity, message: string, evidence: string): Signal {
  return { code, severity, message, page: null, box: null, evidence };
}

function dayOf(instant: number): CalendarDate | null {
  const date = new Date(instant);
  return instant > DAY ? calendarDate(date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate()) : null;
}

function pdfDate(text: string | null): number | null {
  const parts = /^(?:D:)?(\d{4})(\d\d)(\d\d)(\d\d)?(\d\d)?(\d\d)?(?:([+-]\d\d)'?(\d\d)?)?/.exec(text ?? '');
  if (!parts) return null;
  const [, year, month, day, hour = '00', minute = '00', second = '00', zoneHours, zoneMinutes = '00'] = parts;
  const zone = zoneHours ? `${zoneHours}:${zoneMinutes}` : 'Z';
  return Date.parse(`${year}-${month}-${day}T${hour}:${minute}:${second}${zone}`) || null;
}

/** A logo carries the metadata of the program that drew it; only the PDF's own packet names a producer. */
function lastXmpPacket(bytes: Buffer): string {
  const start = bytes.lastIndexOf('<x:xmpmeta');
  const packet = start < 0 ? '' : bytes.toString('utf8', start, start + 20_000).split('</x:xmpmeta>')[0];
  return packet?.includes('pdf:Producer') && !/<?dc:format[>=]"?(?!application\/pdf|")/.test(packet) ? packet : '';
}

function xmpValues(xmp: string, name: string): string[] {
  return [...xmp.matchAll(new RegExp(`${name}(?:>|=")([^<"]{1,200})`, 'g'))]
    .map((match) => match[1]?.trim() ?? '')
    .filter(Boolean);
}
