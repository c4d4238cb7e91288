import type { Platform } from '../../platform/platform.ts';
import type { MirroredFile } from '../../sandbox/sandbox.ts';
import { blobKeyOf, readContent } from '../contents.ts';
import type { Entry } from '../tables.ts';
import type { WorkspaceRef } from '../workspace-row.ts';

/** Of the thousands that are offered to a warm sandbox few are sent, so where one lies is worked out only on demand. */
export class StoredFile implements MirroredFile {
  readonly path: string;
  readonly md5: string;
  readonly #platform: Platform;
  readonly #workspace: WorkspaceRef;
  readonly #content: string;

  constructor(platform: Platform, workspace: WorkspaceRef, path: string, { md5, content }: Entry) {
    this.path = path;
    this.md5 = md5;
    this.#platform = platform;
    this.#workspace = workspace;
    this.#content = content;
  }

  get localPath(): string | null {
    return this.#platform.blobs.localPath(blobKeyOf(this.#workspace, this.#content));
  }

  read(): Promise<Uint8Array> {
    return readContent(this.#platform, this.#workspace, this.#content);
  }
}
