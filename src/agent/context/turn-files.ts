import { reportFailure } from '../../platform/report-failure.ts';
import { SECOND } from '../../platform/time.ts';
import { PARSED } from '../../sandbox/layout.ts';
import type { Progress, Sandbox } from '../../sandbox/sandbox.ts';
import { SandboxError } from '../../sandbox/sandbox-error.ts';
import { ParsedFolder, type SandboxSource } from '../../workspaces/parsed/parsed-folder.ts';
import { WorkingCopy } from '../../workspaces/sync/working-copy.ts';
import { getWorkspace } from '../../workspaces/workspace-row.ts';
import { syncPortfolio } from '../portfolio/sync.ts';
import { convertibleAssets } from './file-sources.ts';
import { placeFiles } from './place-files.ts';

import type { Situation } from './situation.ts';

const CHECKPOINT_MS = 2 * SECOND;
const SANDBOX_ENDED = 'The sandbox ended in mid-step, so its last changes to the workspace may not have been staged.';

/** What a turn puts into its sandbox (uploads, the Book, the workspace and their Markdown), and what it takes out. */
export class TurnFiles {
  readonly #situation: Situation;
  readonly #sandbox: Sandbox;
  readonly #parsed: ParsedFolder;
  #workspace: WorkingCopy | null = null;
  #parsedIsBehind = false;
  /** Set while a call runs. */
  #checkpoints: NodeJS.Timeout | undefined;

  constructor(situation: Situation, sandbox: Sandbox) {
    this.#situation = situation;
    this.#sandbox = sandbox;
    this.#parsed = new ParsedFolder(situation, sandbox);
  }

  /** Returns notices. */
  async place(onWait: Progress): Promise<string[]> {
    const { platform, chat, sender, signal } = this.#situation;
    await placeFiles(this.#situation, this.#sandbox);
    const notices = chat.portfolio
      ? await syncPortfolio(platform, this.#sandbox, { chat, sender, signal, onWait })
      : [];
    if (chat.workspace_id) {
      const workspace = await getWorkspace(platform.db, chat.organisation_id, chat.workspace_id);
      this.#workspace = new WorkingCopy(this.#situation, { workspace, personId: sender.id }, this.#sandbox);
      await this.#workspace.hydrate();
    }
    await this.#updateParsed();
    return notices;
  }

  /** Reading a scan takes a while, so only a call that names /parsed waits for it. Returns notices. */
  async beforeCall(input: object): Promise<string[]> {
    this.#startCheckpoints();
    if (!JSON.stringify(input).includes(PARSED)) {
      if (this.#parsedIsBehind) await this.#updateParsed();
      return [];
    }
    const missing = await this.#parsed.complete(await this.#sources(), this.#situation.signal);
    if (missing.length === 0) return [];
    return [`${PARSED} does not yet hold the Markdown of ${missing.length} of the files, such as ${missing[0]}.`];
  }

  /** Stages the workspace's changes. Never rejects: what went wrong is among the notices that it returns. */
  async sync(): Promise<string[]> {
    const wasInCall = this.#checkpoints !== undefined;
    clearInterval(this.#checkpoints);
    this.#checkpoints = undefined;
    if (!this.#workspace) return [];
    if (!this.#sandbox.alive) return wasInCall ? [SANDBOX_ENDED] : [];
    const failure = await this.#workspace.sync().catch((error: unknown) => this.#explain(error));
    return [...this.#workspace.takeNotices(), ...(failure ? [failure] : [])];
  }

  close(): Promise<string[]> {
    this.#parsed.stop();
    return this.sync();
  }

  /** So that a crash during a long command loses only its last seconds. */
  #startCheckpoints(): void {
    const workspace = this.#workspace;
    if (!workspace) return;
    let busy = false;
    this.#checkpoints ??= setInterval(async () => {
      if (busy) return;
      busy = true;
      // The sync after the call meets the same fault, and reports it.
      await workspace.checkpoint().catch(() => undefined);
      busy = false;
    }, CHECKPOINT_MS);
  }

  async #updateParsed(): Promise<void> {
    this.#parsedIsBehind = (await this.#parsed.update(await this.#sources())).length > 0;
  }

  async #sources(): Promise<SandboxSource[]> {
    return [...(await convertibleAssets(this.#situation)), ...(this.#workspace?.sources() ?? [])];
  }

  #explain(error: unknown): string {
    const { platform, chat } = this.#situation;
    const { message } =
      error instanceof SandboxError ? error : reportFailure(platform.log, error, { chat_id: chat.id });
    return `The changes to the workspace could not be staged. ${message}`;
  }
}
