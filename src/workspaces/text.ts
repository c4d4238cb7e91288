import { convertibleFormatOf } from '../documents/markdown/formats.ts';
import { decodeText } from '../documents/sources/decode-text.ts';
import { contentIdOf, readContent } from './contents.ts';
import { type Parsers, parse, type Source } from './parsed/parsed-cache.ts';
import type { WorkspaceRef } from './workspace-row.ts';

const SNIFFED_BYTES = 4096;
/** How much of a plain text file is searched, compared or shown. */
export const MAX_TEXT_BYTES = 8 * 1024 * 1024;

export interface FileText {
  /** Null when it has none, or is damaged. */
  text: string | null;
  /** It is the Markdown of a document, not the file's own characters. */
  converted: boolean;
  problem: string | null;
}

export function sourceOf({ platform }: Parsers, workspace: WorkspaceRef, content: string): Source {
  return {
    organisationId: workspace.organisation_id,
    owner: { kind: 'content', id: contentIdOf(workspace, content) },
    sha256: content,
    read: () => readContent(platform, workspace, content),
  };
}

/** What a workspace file says: its own text, or its Markdown. */
export async function textOf(parsers: Parsers, workspace: WorkspaceRef, content: string): Promise<FileText> {
  const source = sourceOf(parsers, workspace, content);
  const bytes = await source.read();
  if (await convertibleFormatOf(bytes)) {
    const { markdown, problem } = await parse(parsers, { ...source, read: async () => bytes });
    return { text: problem ? null : markdown, converted: true, problem };
  }
  const isText = decodeText(bytes.subarray(0, SNIFFED_BYTES)) !== null;
  return { text: isText ? decodeText(bytes.subarray(0, MAX_TEXT_BYTES)) : null, converted: false, problem: null };
}
