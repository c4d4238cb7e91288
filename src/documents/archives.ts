import { type NamedBytes, UnreadableFile } from './facts.ts';
import { enforceLimit } from './limits.ts';
import { isZip, listZip, type ZipEntry } from './zip.ts';

/** Office and OpenDocument files are ZIPs too, and each holds one of these. */
const PACKAGE_MARKER = /^(\[Content_Types\]\.xml|mimetype|xl\/workbook\.xml)$/;
const CLUTTER = /\/$|(^|\/)(__MACOSX\/|\.[^/]*$|~\$|Thumbs\.db$|desktop\.ini$)/i;

interface Expansion {
  files: { path: string; bytes: Uint8Array }[];
  bytes: number;
  entries: number;
}

/**
 * The documents in a ZIP, and in the ZIPs inside it. Null for any other file, and for a ZIP that cannot be
 * expanded: keep that one as it is, and `readDocument` says why.
 */
export async function expandArchive(file: NamedBytes): Promise<NamedBytes[] | null> {
  try {
    return await unpackArchive(file.bytes);
  } catch (error) {
    if (error instanceof UnreadableFile) return null;
    throw error;
  }
}

/** As `expandArchive`, but throws `UnreadableFile` for a ZIP that is damaged, locked, empty or past a limit. */
export async function unpackArchive(bytes: Uint8Array): Promise<NamedBytes[] | null> {
  if (!isZip(bytes)) return null;
  enforceLimit('fileBytes', bytes.length);
  const entries = await listZip(bytes);
  if (isPackage(entries)) {
    enforceLimit('archiveBytes', declaredSize(entries));
    return null;
  }
  const expansion: Expansion = { files: [], bytes: 0, entries: 0 };
  await expand(entries, [], expansion);
  if (expansion.files.length === 0) throw new UnreadableFile('This ZIP file holds no documents.');
  return withShortNames(expansion.files);
}

async function expand(entries: ZipEntry[], parents: string[], expansion: Expansion): Promise<void> {
  const documents = entries.filter((entry) => !CLUTTER.test(entry.path));
  expansion.bytes += declaredSize(documents);
  expansion.entries += documents.length;
  enforceLimit('archiveDepth', parents.length + 1);
  enforceLimit('archiveFiles', expansion.entries);
  enforceLimit('archiveBytes', expansion.bytes);
  for (const entry of documents) {
    const bytes = await entry.extract();
    const path = [...parents, entry.path];
    const inner = await entriesOfArchive(bytes);
    if (inner) await expand(inner, path, expansion);
    else expansion.files.push({ path: path.join('/'), bytes });
  }
}

/** A damaged ZIP inside a sound one is passed on as a file, so that it fails alone. */
async function entriesOfArchive(bytes: Uint8Array): Promise<ZipEntry[] | null> {
  const entries = isZip(bytes) ? await listZip(bytes).catch(() => null) : null;
  return entries && !isPackage(entries) ? entries : null;
}

function isPackage(entries: ZipEntry[]): boolean {
  return entries.some((entry) => PACKAGE_MARKER.test(entry.path));
}

function declaredSize(entries: ZipEntry[]): number {
  return entries.reduce((total, entry) => total + entry.size, 0);
}

/** Names never hold a path. Folders stay in the name only where they tell two files apart. */
function withShortNames(files: Expansion['files']): NamedBytes[] {
  const partsOf = (path: string): string[] => path.split('/').filter((part) => !/^\.{0,2}$/.test(part));
  const names = files.map(({ path }) => partsOf(path).at(-1) ?? 'file');
  return files.map(({ path, bytes }, index) => {
    const name = names[index] as string;
    return { name: names.indexOf(name) === names.lastIndexOf(name) ? name : partsOf(path).join(' - '), bytes };
  });
}
