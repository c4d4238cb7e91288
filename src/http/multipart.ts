import { AppError } from '../platform/errors.ts';
import type { UploadedFile } from './route.ts';

const MAX_PARTS = 500;
const END_OF_HEADERS = '\r\n\r\n';

/**
 * The files in one field of a multipart body, or none if it is not one. Node's parser holds several copies of all that
 * it is given, so it is given the parts with a number in place of their content, and the files are views of `body`.
 */
export async function filesInForm(body: Buffer, contentType: string, field: string): Promise<UploadedFile[]> {
  const [, quoted, bare] = /boundary=(?:"([^"]+)"|([^;\s]+))/i.exec(contentType) ?? [];
  const delimiter = `\r\n--${quoted ?? bare}`;
  const outline: Buffer[] = [];
  const contents: Buffer[] = [];
  let end = 0;
  for (let headersEnd = body.indexOf(END_OF_HEADERS); headersEnd >= 0; headersEnd = body.indexOf(END_OF_HEADERS, end)) {
    const start = headersEnd + END_OF_HEADERS.length;
    const next = body.indexOf(delimiter, start);
    if (next < 0) break;
    if (contents.length === MAX_PARTS) throw new AppError('too_large', `Send at most ${MAX_PARTS} files at a time.`);
    outline.push(body.subarray(end, start), Buffer.from(String(contents.length)));
    contents.push(body.subarray(start, next));
    end = next;
  }
  outline.push(body.subarray(end));

  const parsing = new Response(Buffer.concat(outline), { headers: { 'content-type': contentType } }).formData();
  const files = (await parsing.catch(() => null))?.getAll(field).filter((entry) => typeof entry !== 'string') ?? [];
  return Promise.all(
    files.map(async (file) => ({ name: file.name, bytes: contents[Number(await file.text())] as Buffer })),
  );
}
