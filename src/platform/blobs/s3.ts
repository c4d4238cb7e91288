import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { GetObjectCommand, NoSuchKey, NotFound, paginateListObjectsV2, S3 } from '@aws-sdk/client-s3';
import { getSignedUrl } from '@aws-sdk/s3-request-presigner';
import type { S3Config } from '../config.ts';
import { notFound } from '../errors.ts';
import { MEGABYTE } from '../memory.ts';
import { SECOND } from '../time.ts';
import { assertFolder, assertKey, type BlobStore } from './blob-store.ts';

// The client's version is pinned, so its notice about later versions and Node 20 does not apply.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';

const RETRIED_BYTES = 8 * MEGABYTE;

export function createS3Blobs(config: S3Config): BlobStore {
  const client = connect(config, config.endpoint);
  // The host is part of a signature, so links are signed for the address that browsers use.
  const signer = config.publicEndpoint ? connect(config, config.publicEndpoint) : client;
  const objectAt = (key: string): { Bucket: string; Key: string } => ({ Bucket: config.bucket, Key: assertKey(key) });

  async function open(key: string): Promise<{ body: Readable; size: number }> {
    try {
      const { Body, ContentLength } = await client.getObject(objectAt(key));
      return { body: Body as Readable, size: ContentLength ?? 0 };
    } catch (error) {
      throw error instanceof NoSuchKey ? notFound('stored file') : error;
    }
  }

  /** Into one buffer: joining the chunks afterwards would hold a large file twice. */
  async function get(key: string): Promise<Buffer> {
    const { body, size } = await open(key);
    const bytes = Buffer.allocUnsafeSlow(size);
    let received = 0;
    for await (const chunk of body as AsyncIterable<Buffer>) {
      chunk.copy(bytes, received);
      received += chunk.length;
    }
    if (received !== size) throw new Error(`The store sent ${received} bytes of a file of ${size}`);
    return bytes;
  }

  async function* list(prefix: string): AsyncGenerator<string> {
    const query = { Bucket: config.bucket, Prefix: prefix && assertFolder(prefix) };
    for await (const page of paginateListObjectsV2({ client }, query)) {
      for (const { Key } of page.Contents ?? []) if (Key && !Key.endsWith('/')) yield Key;
    }
  }

  return {
    async put(key, content) {
      // The client tries again only with a body that it holds whole.
      const isSmall = 'chunks' in content && content.size <= RETRIED_BYTES;
      const held = isSmall ? await content.read() : content;
      const body = 'chunks' in held ? { Body: Readable.from(held.chunks()), ContentLength: held.size } : { Body: held };
      await client.putObject({ ...objectAt(key), ...body });
    },
    async putFile(key, path) {
      const { size } = await stat(path);
      await client.putObject({ ...objectAt(key), Body: createReadStream(path), ContentLength: size });
    },
    get,
    stream: async (key) => (await open(key)).body,
    async has(key) {
      try {
        await client.headObject(objectAt(key));
        return true;
      } catch (error) {
        if (error instanceof NotFound) return false;
        throw error;
      }
    },
    async delete(key) {
      await client.deleteObject(objectAt(key));
    },
    list,
    // One at a time: the bulk call sends a checksum that several compatible stores refuse.
    async deleteAll(prefix) {
      for await (const key of list(assertFolder(prefix))) await client.deleteObject(objectAt(key));
    },
    localPath: () => null,
    presign(key, { contentType, contentDisposition, expiresInSeconds }) {
      const headers = { ResponseContentType: contentType, ResponseContentDisposition: contentDisposition };
      return getSignedUrl(signer, new GetObjectCommand({ ...objectAt(key), ...headers }), {
        expiresIn: expiresInSeconds,
      });
    },
    async check() {
      await client.headBucket({ Bucket: config.bucket });
    },
    close: () => client.destroy(),
  };
}

function connect({ region, credentials }: S3Config, endpoint: string | undefined): S3 {
  return new S3({
    region,
    credentials,
    endpoint,
    forcePathStyle: endpoint !== undefined,
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: { connectionTimeout: 10 * SECOND, socketTimeout: 60 * SECOND },
  });
}
