import { unique } from '../../common/collections.ts';
import { type NamedBytes, UnreadableFile } from '../facts/facts.ts';
import { enforceLimit } from '../limits.ts';
import { isEml } from './eml.ts';
import type { Message } from './message.ts';
import { isCompoundFile } from './msg.ts';
import { openMessage } from './open-message.ts';
import { passwordsIn } from './passwords.ts';
import { isZip, listZip, type ZipEntry } from './zip.ts';

/** Office and OpenDocument files are ZIPs too, and each holds one of these. */
const PACKAGE_MARKER = /^(\[Content_Types\]\.xml|mimetype|xl\/workbook\.xml)$/;
const CLUTTER = /\/$|(^|\/)(__MACOSX\/|\.[^/]*$|~\$|Thumbs\.db$|desktop\.ini$)/i;

export interface UnpackedFile extends NamedBytes {
  /** The passwords that the emails around it mention. */
  offered_passwords?: string[];
}

interface Expansion {
  files: { path: string; bytes: Uint8Array; passwords: string[] }[];
  bytes: number;
  entries: number;
}

/** What lies around a file. */
interface Nesting {
  path: string[];
  zips: number;
  messages: number;
  passwords: string[];
}

const OUTERMOST: Nesting = { path: [], zips: 0, messages: 0, passwords: [] };

/** By the first few kilobytes: whether `expandArchive` needs the whole file. */
export function mayHoldFiles(head: Uint8Array): boolean {
  return isZip(head) || isEml(head) || isCompoundFile(head);
}

/**
 * The documents in a ZIP or an email, and in the ZIPs and emails inside it. An email is a document too, for its text.
 * Null for any other file, and for one that cannot be expanded: keep that as it is, and `readDocument` says why.
 */
export async function expandArchive(file: NamedBytes): Promise<UnpackedFile[] | null> {
  try {
    return await unpackArchive(file);
  } catch (error) {
    if (error instanceof UnreadableFile) return null;
    throw error;
  }
}

/** As `expandArchive`, but throws `UnreadableFile` for one that is damaged, locked, empty or past a limit. */
export async function unpackArchive({ name, bytes }: NamedBytes): Promise<UnpackedFile[] | null> {
  const expansion: Expansion = { files: [], bytes: 0, entries: 0 };
  if (isZip(bytes)) {
    enforceLimit('fileBytes', bytes.length);
    const entries = await listZip(bytes);
    if (isPackage(entries)) {
      enforceLimit('archiveBytes', declaredSize(entries));
      return null;
    }
    await expandZip(entries, OUTERMOST, expansion);
    if (expansion.files.length === 0) throw new UnreadableFile('This ZIP file holds no documents.');
  } else {
    const message = await openMessage(bytes);
    if (!message) return null;
    await expandMessage(message, bytes, { ...OUTERMOST, path: [name] }, expansion);
  }
  return withShortNames(expansion.files);
}

async function expandZip(entries: ZipEntry[], around: Nesting, expansion: Expansion): Promise<void> {
  const documents = entries.filter((entry) => !CLUTTER.test(entry.path));
  const zips = around.zips + 1;
  enforceLimit('archiveDepth', zips);
  count(expansion, documents.length, declaredSize(documents));
  for (const { path, extract } of documents) {
    await expandFile(await extract(), { ...around, zips, path: [...around.path, path] }, expansion);
  }
}

async function expandMessage(
  message: Message,
  bytes: Uint8Array,
  around: Nesting,
  expansion: Expansion,
): Promise<void> {
  const { subject, text, attachments } = message;
  const messages = around.messages + 1;
  enforceLimit('messageDepth', messages);
  count(expansion, attachments.length, declaredSize(attachments.map((each) => ({ size: each.bytes.length }))));
  expansion.files.push({ path: around.path.join('/'), bytes, passwords: [] });
  const passwords = unique([...passwordsIn(`${subject ?? ''}\n${text}`), ...around.passwords]);
  for (const attachment of attachments) {
    const inside = { ...around, messages, passwords, path: [...around.path, attachment.name.replaceAll('/', '-')] };
    const before = expansion.files.length;
    await expandFile(attachment.bytes, inside, expansion).catch((error: unknown) => {
      // A locked ZIP fails alone: the rest of the email is of use without it.
      if (!(error instanceof UnreadableFile) || !isZip(attachment.bytes)) throw error;
      expansion.files.splice(before, Infinity, { path: inside.path.join('/'), bytes: attachment.bytes, passwords });
      count(expansion, 0, 0);
    });
  }
}

async function expandFile(bytes: Uint8Array, at: Nesting, expansion: Expansion): Promise<void> {
  const entries = await entriesOfArchive(bytes);
  if (entries) return expandZip(entries, at, expansion);
  const message = await openMessage(bytes).catch(() => null);
  if (message) return expandMessage(message, bytes, at, expansion);
  expansion.files.push({ path: at.path.join('/'), bytes, passwords: at.passwords });
}

function count(expansion: Expansion, entries: number, bytes: number): void {
  expansion.entries += entries;
  expansion.bytes += bytes;
  enforceLimit('archiveFiles', expansion.entries);
  enforceLimit('archiveBytes', expansion.bytes);
}

/** A damaged ZIP inside a sound one is passed on as a file, so that it fails alone. */
async function entriesOfArchive(bytes: Uint8Array): Promise<ZipEntry[] | null> {
  const entries = isZip(bytes) ? await listZip(bytes).catch(() => null) : null;
  return entries && !isPackage(entries) ? entries : null;
}

function isPackage(entries: ZipEntry[]): boolean {
  return entries.some((entry) => PACKAGE_MARKER.test(entry.path));
}

function declaredSize(entries: { size: number }[]): number {
  return entries.reduce((total, entry) => total + entry.size, 0);
}

/** Names never hold a path. Folders stay in the name only where they tell two files apart. */
function withShortNames(files: Expansion['files']): UnpackedFile[] {
  const partsOf = (path: string): string[] => path.split('/').filter((part) => !/^\.{0,2}$/.test(part));
  const names = files.map(({ path }) => partsOf(path).at(-1) ?? 'file');
  return files.map(({ path, bytes, passwords }, index) => {
    const name = names[index] as string;
    return {
      name: names.indexOf(name) === names.lastIndexOf(name) ? name : partsOf(path).join(' - '),
      bytes,
      ...(passwords.length > 0 && { offered_passwords: passwords }),
    };
  });
}
