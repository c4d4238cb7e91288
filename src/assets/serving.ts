import { create as contentDisposition } from 'content-disposition';
import { z } from 'zod';
import { AppError } from '../platform/errors.ts';
import type { Platform } from '../platform/platform.ts';
import { sameSecret } from '../platform/secrets.ts';
import type { Setting } from '../platform/settings.ts';
import { printable } from '../platform/text.ts';
import { contentTypeOf } from './assets.ts';
import type { Asset } from './tables.ts';

const fileSettingsSchema = z.object({
  links_need_sign_in: z.boolean().default(false).describe('Off: anyone who has a file’s unguessable link can open it'),
  office_preview: z.boolean().default(false).describe('Previews Excel in Office Online, which downloads the file'),
});
export const fileSettings: Setting<typeof fileSettingsSchema> = { name: 'files', schema: fileSettingsSchema };

const LINK_SECONDS = 300;
const OFFICE_VIEWER = 'https://view.officeapps.live.com/op/embed.aspx';

/** Types that a browser shows without running anything in them. */
const PASSIVE = /^(image\/(png|jpeg|gif|webp)|application\/pdf|text\/plain)$/;
const ISOLATED = /^(text\/html|image\/svg\+xml)$/;
const NO_NETWORK =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data: blob:; font-src data:; form-action 'none'";

export interface LinkOptions {
  download?: boolean;
  /** From this server even when the files are in S3, whose replies a script on our page may not read. */
  viaServer?: boolean;
}

/** An address that works for five minutes. It is relative when this server sends the file. */
export async function signedUrl(platform: Platform, asset: Asset, options: LinkOptions = {}): Promise<string> {
  const download = options.download ?? false;
  // S3 cannot add the headers that isolate HTML and SVG.
  if (!options.viaServer && !ISOLATED.test(asset.content_type)) {
    const presigned = await platform.blobs.presign(asset.blob_key, {
      contentType: asset.content_type,
      contentDisposition: dispositionOf(asset, download),
      expiresInSeconds: LINK_SECONDS,
    });
    if (presigned) return presigned;
  }
  const expires = Math.floor(Date.now() / 1000) + LINK_SECONDS;
  const query = new URLSearchParams({ expires: String(expires), signature: signatureOf(platform, asset.id, expires) });
  if (download) query.set('download', 'true');
  return `/api/files/${asset.id}?${query}`;
}

export function assertSigned(platform: Platform, key: string, expires: number, signature: string): void {
  if (expires * 1000 > Date.now() && sameSecret(signature, signatureOf(platform, key, expires))) return;
  throw new AppError('forbidden', 'This link has expired or is not valid. Open the file again from its page.');
}

export async function officeEmbedUrl(platform: Platform, asset: Asset, origin: string): Promise<string> {
  return `${OFFICE_VIEWER}?src=${encodeURIComponent(new URL(await signedUrl(platform, asset), origin).href)}`;
}

/**
 * Headers for sending any file that a person or the agent made. It gets an opaque origin and no network. Scripts run
 * only in a frame, where the page around it stops them from navigating away with what they hold.
 */
export function untrustedFileHeaders(
  file: Pick<Asset, 'name' | 'content_type'>,
  { download = false, framed = false } = {},
): Record<string, string> {
  const scripts = framed && file.content_type === 'text/html';
  const sandbox = scripts ? "sandbox allow-scripts; script-src 'unsafe-inline' 'unsafe-eval'" : 'sandbox';
  return {
    'content-type': file.content_type.startsWith('text/') ? `${file.content_type}; charset=utf-8` : file.content_type,
    'content-disposition': dispositionOf(file, download),
    // Browsers will not show a PDF in a sandbox; their viewers isolate it themselves.
    'content-security-policy':
      file.content_type === 'application/pdf' ? "form-action 'none'" : `${sandbox}; ${NO_NETWORK}`,
  };
}

/** A file that is made on request, for the browser to save. */
export function downloadResponse(name: string, content: string | Uint8Array | ReadableStream<Uint8Array>): Response {
  const headers = untrustedFileHeaders(
    { name: printable(name), content_type: contentTypeOf(name) },
    { download: true },
  );
  return new Response(content, { headers });
}

function dispositionOf({ name, content_type }: Pick<Asset, 'name' | 'content_type'>, download: boolean): string {
  const inline = !download && (PASSIVE.test(content_type) || ISOLATED.test(content_type));
  return contentDisposition(name, { type: inline ? 'inline' : 'attachment', fallback: name.replace(/[^ -~]/g, '_') });
}

function signatureOf({ secrets }: Platform, key: string, expires: number): string {
  return secrets.sign('files', `${key} ${expires}`);
}
