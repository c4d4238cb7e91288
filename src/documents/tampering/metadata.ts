import { type CalendarDate, calendarDate, daysBetween } from '../../ledger/dates.ts';
import { wideString } from '../forms/annotations.ts';
import type { Pdf } from '../pdf/open-pdf.ts';
import type { StatementFacts } from '../statement-facts.ts';
import { quoted } from './evidence.ts';
import type { Severity, Signal, SignalCode } from './signals.ts';

export interface FileHistory {
  producer: string | null;
  creator: string | null;
  /** Other programs that the XMP metadata names. */
  tools: string[];
  /** Milliseconds since 1970. */
  created: number | null;
  modified: number | null;
}

/** Programs whose purpose is to change what a page says. */
const EDITOR =
  /\bedit(?:or|ing)?\b|pdf-?edit|sejda|pdfescape|phantompdf|nitro|pdfelement|wondershare|pdffiller|dochub|infix|pdf-xchange(?! (?:lite|standard|printer))|soda ?pdf|pdf ?expert|pdfpen|\bupdf|pdf ?architect|pdfgear|pdfsimpli|lumin|xodo|bluebeam|photoshop|illustrator|\bgimp\b|inkscape|\bcanva\b|coreldraw|affinity|photopea|pixelmator|^draw$|libreoffice draw|acrobat pro(?!.*paper capture)|ilovepdf|smallpdf|pdf ?candy/i;
const MERGER = /merge|split|combine|pdfsam|pdftk/i;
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
    tools: [...xmpValues(xmp, 'pdf:Producer'), ...xmpValues(xmp, 'stEvt:softwareAgent')],
    created: pdfDate(meta('CreationDate')) ?? xmpDate('xmp:CreateDate'),
    modified: pdfDate(meta('ModDate')) ?? xmpDate('xmp:ModifyDate'),
  };
}

/** Forms are meant to be filled in with an editor, so only a statement's history says anything. */
export function historySignals(history: FileHistory, statements: StatementFacts[]): Signal[] {
  if (statements.length === 0) return [];
  return [...editingSignals(history, statements), ...madeTooEarly(history, statements)];
}

function editingSignals(history: FileHistory, statements: StatementFacts[]): Signal[] {
  const { producer, creator, tools, created, modified } = history;
  const editor = [producer, ...tools, creator].find((name) => name && EDITOR.test(name));
  const later = created !== null && modified !== null && modified - created > HOUR;
  const dates = later ? `Created ${dayOf(created)}, modified ${dayOf(modified)}.` : '';
  if (!editor)
    return later ? [aboutFile('modified_later', 'low', 'The file was saved again after it was made.', dates)] : [];

  const merged = MERGER.test(producer ?? '') || new Set(statements.map(({ period_end }) => period_end)).size > 1;
  const onlyMerged = merged && (editor !== producer || /ilovepdf|smallpdf|acrobat|candy/i.test(editor));
  const evidence = `The file names ${quoted(editor)}. ${dates}`.trim();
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

/** A merged file may keep the dates of its first part, so only the earliest statement counts. */
function madeTooEarly({ created, modified }: FileHistory, statements: StatementFacts[]): Signal[] {
  const [lastRow] = statements.flatMap(({ rows }) => rows.at(-1)?.date ?? []).sort();
  const saved = dayOf(Math.max(created ?? 0, modified ?? 0));
  const daysEarly = lastRow && saved ? daysBetween(saved, lastRow) : 0;
  // A date years back is a template's, or a clock that was never set.
  if (daysEarly <= 4 || daysEarly > 400) return [];
  const evidence = `Last saved ${saved}, yet it lists a transaction on ${lastRow}.`;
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
