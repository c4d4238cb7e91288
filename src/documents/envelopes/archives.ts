import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { unique } from '../../common/collections.ts';
import { type Content, contentOf, type NamedContent, openSpool, type Spool } from '../../platform/blobs/content.ts';
import { workMemory } from '../../platform/memory.ts';
import { type NamedBytes, UnreadableFile } from '../facts/facts.ts';
import { enforceLimit } from '../limits.ts';
import { isEml } from './eml.ts';
import { isCompoundFile } from './msg.ts';
import { openMessage } from './open-message.ts';
import { passwordsIn } from './passwords.ts';
import { isZip, listZip, type ZipEntry } from './zip.ts';

/** Office and OpenDocument files are ZIPs too, and each holds one of these. */
const PACKAGE_MARKER = /^(\[Content_Types\]\.xml|mimetype|xl\/workbook\.xml)$/;
const CLUTTER = /\/$|(^|\/)(__MACOSX\/|\.[^/]*$|~\$|Thumbs\.db$|desktop\.ini$)/i;
/** For each byte of an email while it is parsed, as measured. */
const MEMORY_FOR_A_MESSAGE = 4;

interface Unpacked {
  /** The passwords that the emails around it mention. */
  offered_passwords?: string[];
}
export type UnpackedFile = NamedBytes & Unpacked;
export type UnpackedContent = NamedContent & Unpacked;

interface Expansion {
  files: { path: string; content: Content; passwords: string[] }[];
  bytes: number;
  entries: number;
  keep: Spool['add'];
}

interface OpenedMessage {
  passwords: string[];
  attachments: NamedContent[];
}

/** What lies around a file. */
interface Nesting {
  path: string[];
  zips: number;
  messages: number;
  passwords: string[];
}

const OUTERMOST: Nesting = { path: [], zips: 0, messages: 0, passwords: [] };

/**
 * Passes on the documents in a ZIP or an email, and in the ZIPs and emails inside it. They wait on disk in `folder`,
 * since a small ZIP may expand to hundreds of megabytes. An email is a document too, for its text. Any other file is
 * passed on as it is, and so is one that cannot be expanded: `readDocument` says why.
 */
export async function eachDocumentIn(
  file: NamedContent,
  folder: string,
  use: (document: UnpackedContent) => Promise<void>,
): Promise<void> {
  const spool = await openSpool(folder);
  try {
    for (const document of (await unpack(file, spool.add).catch(unlessUnreadable)) ?? [file]) await use(document);
  } finally {
    await spool.close();
  }
}

/** As `eachDocumentIn`, in memory. Null for a file that would be passed on as it is. */
export function expandArchive(file: NamedBytes): Promise<UnpackedFile[] | null> {
  return unpackArchive(file).catch(unlessUnreadable);
}

/** As `expandArchive`, but throws `UnreadableFile` for one that is damaged, locked, empty or past a limit. */
export async function unpackArchive(file: NamedBytes): Promise<UnpackedFile[] | null> {
  const inMemory: Spool['add'] = async (chunks) => contentOf({ bytes: await buffer(Readable.from(chunks)) });
  const files = await unpack({ name: file.name, content: contentOf(file) }, inMemory);
  return files && Promise.all(files.map(async ({ content, ...rest }) => ({ ...rest, bytes: await content.read() })));
}

function unlessUnreadable(error: unknown): null {
  if (error instanceof UnreadableFile) return null;
  throw error;
}

async function unpack({ name, content }: NamedContent, keep: Spool['add']): Promise<UnpackedContent[] | null> {
  const expansion: Expansion = { files: [], bytes: 0, entries: 0, keep };
  if (isZip(content.head)) {
    enforceLimit('fileBytes', content.size);
    const entries = await listZip(content);
    if (isPackage(entries)) {
      enforceLimit('archiveBytes', declaredSize(entries));
      return null;
    }
    await expandZip(entries, OUTERMOST, expansion);
    if (expansion.files.length === 0) throw new UnreadableFile('This ZIP file holds no documents.');
  } else {
    const message = await messageIn(content, expansion);
    if (!message) return null;
    await expandMessage(message, content, { ...OUTERMOST, path: [name] }, expansion);
  }
  return withShortNames(expansion.files);
}

/** An email is parsed whole, so it waits for the memory. */
async function messageIn(content: Content, { keep }: Expansion): Promise<OpenedMessage | null> {
  if (!isEml(content.head) && !isCompoundFile(content.head)) return null;
  return workMemory.admit(MEMORY_FOR_A_MESSAGE * content.size, async () => {
    const message = await openMessage(await content.read());
    if (!message) return null;
    const attachments: NamedContent[] = [];
    for (const { name, bytes } of message.attachments) attachments.push({ name, content: await keep([bytes]) });
    return { passwords: passwordsIn(`${message.subject ?? ''}\n${message.text}`), attachments };
  });
}

async function expandZip(entries: ZipEntry[], around: Nesting, expansion: Expansion): Promise<void> {
  const documents = entries.filter((entry) => !CLUTTER.test(entry.path));
  const zips = around.zips + 1;
  enforceLimit('archiveDepth', zips);
  count(expansion, documents.length, declaredSize(documents));
  for (const { path, extract } of documents) {
    await expandFile(await expansion.keep(extract()), { ...around, zips, path: [...around.path, path] }, expansion);
  }
}

async function expandMessage(
  message: OpenedMessage,
  content: Content,
  around: Nesting,
  expansion: Expansion,
): Promise<void> {
  const { attachments } = message;
  const messages = around.messages + 1;
  enforceLimit('messageDepth', messages);
  count(expansion, attachments.length, declaredSize(attachments.map((each) => each.content)));
  expansion.files.push({ path: around.path.join('/'), content, passwords: [] });
  const passwords = unique([...message.passwords, ...around.passwords]);
  for (const attachment of attachments) {
    const inside = { ...around, messages, passwords, path: [...around.path, attachment.name.replaceAll('/', '-')] };
    const before = expansion.files.length;
    await expandFile(attachment.content, inside, expansion).catch((error: unknown) => {
      // A locked ZIP fails alone: the rest of the email is of use without it.
      if (!(error instanceof UnreadableFile) || !isZip(attachment.content.head)) throw error;
      expansion.files.splice(before, Infinity, { path: inside.path.join('/'), content: attachment.content, passwords });
      count(expansion, 0, 0);
    });
  }
}

async function expandFile(content: Content, at: Nesting, expansion: Expansion): Promise<void> {
  const entries = await entriesOfArchive(content);
  if (entries) return expandZip(entries, at, expansion);
  const message = await messageIn(content, expansion).catch(unlessUnreadable);
  if (message) return expandMessage(message, content, at, expansion);
  expansion.files.push({ path: at.path.join('/'), content, passwords: at.passwords });
}

function count(expansion: Expansion, entries: number, bytes: number): void {
  expansion.entries += entries;
  expansion.bytes += bytes;
  enforceLimit('archiveFiles', expansion.entries);
  enforceLimit('archiveBytes', expansion.bytes);
}

/** A damaged ZIP inside a sound one is passed on as a file, so that it fails alone. */
async function entriesOfArchive(content: Content): Promise<ZipEntry[] | null> {
  const entries = isZip(content.head) ? await listZip(content).catch(() => null) : null;
  return entries && !isPackage(entries) ? entries : null;
}

function isPackage(entries: ZipEntry[]): boolean {
  return entries.some((entry) => PACKAGE_MARKER.test(entry.path));
}

function declaredSize(entries: { size: number }[]): number {
  return entries.reduce((total, entry) => total + entry.size, 0);
}

/** Names never hold a path. Folders stay in the name only where they tell two files apart. */
function withShortNames(files: Expansion['files']): UnpackedContent[] {
  const partsOf = (path: string): string[] => path.split('/').filter((part) => !/^\.{0,2}$/.test(part));
  const names = files.map(({ path }) => partsOf(path).at(-1) ?? 'file');
  return files.map(({ path, content, passwords }, index) => {
    const name = names[index] as string;
    return {
      name: names.indexOf(name) === names.lastIndexOf(name) ? name : partsOf(path).join(' - '),
      content,
      ...(passwords.length > 0 && { offered_passwords: passwords }),
    };
  });
}
