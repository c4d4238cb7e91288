import { posix } from 'node:path';
import { unlessAborted } from '../../common/async.ts';
import { MINUTE } from '../../platform/time.ts';
import { PARSED } from '../../sandbox/layout.ts';
import type { PlacedFile, Sandbox } from '../../sandbox/sandbox.ts';
import { type Parsers, parse, parsedContents, type Source } from './parsed-cache.ts';

/** A source, and where the file itself lies in the sandbox. */
export type SandboxSource = Source & { path: string };

const PATIENCE_MS = 2 * MINUTE;
const MAX_NAME_BYTES = 255;

/** Keeps a sandbox's /parsed folder up to date for one turn. What is not yet converted holds up only those who wait. */
export class ParsedFolder {
  readonly #parsers: Parsers;
  readonly #sandbox: Sandbox;
  readonly #attempted = new Set<string>();
  #conversions: Promise<unknown> = Promise.resolve();
  #stopped = false;

  constructor(parsers: Parsers, sandbox: Sandbox) {
    this.#parsers = parsers;
    this.#sandbox = sandbox;
  }

  /** Places what is converted, and starts on the rest, whose paths it returns. */
  async update(sources: SandboxSource[]): Promise<string[]> {
    const { db, log } = this.#parsers.platform;
    const nameable = sources.filter(({ path }) => Buffer.byteLength(`${posix.basename(path)}.md`) <= MAX_NAME_BYTES);
    const hashes = nameable.map(({ sha256 }) => sha256);
    const outcomes = await parsedContents(db, sources[0]?.organisationId ?? '', hashes);
    // A file that failed may open now that it has a password.
    const isReady = ({ sha256, password }: Source): boolean =>
      outcomes.has(sha256) && (outcomes.get(sha256) || password === undefined || this.#attempted.has(sha256));
    const [ready, missing] = [nameable.filter(isReady), nameable.filter((source) => !isReady(source))];
    for (const source of missing) this.#convertLater(source);

    const files = ready.map((source) => this.#placed(source, `${source.sha256} ${outcomes.get(source.sha256)}`));
    // The files themselves are there, so the turn can go on without their Markdown.
    await this.#sandbox
      .place(files, { within: PARSED })
      .catch((error: unknown) => log.warn({ error }, 'Markdown was not placed'));
    return missing.map(({ path }) => path);
  }

  /** Gives the conversions two minutes to finish. Returns the paths that still have no Markdown. */
  async complete(sources: SandboxSource[], signal: AbortSignal): Promise<string[]> {
    if ((await this.update(sources)).length === 0) return [];
    const patience = AbortSignal.timeout(PATIENCE_MS);
    await unlessAborted(
      unlessAborted(this.#conversions, patience).catch(() => undefined),
      signal,
    );
    return this.update(sources);
  }

  /** The conversion under way finishes and is cached. No other starts. */
  stop(): void {
    this.#stopped = true;
  }

  /** One at a time, to leave readers for other work. */
  #convertLater(source: Source): void {
    if (this.#attempted.has(source.sha256)) return;
    this.#attempted.add(source.sha256);
    this.#conversions = this.#conversions
      .then(() => (this.#stopped ? null : parse(this.#parsers, source)))
      .catch((error: unknown) => this.#parsers.platform.log.warn({ error }, 'a file was not converted to Markdown'));
  }

  #placed(source: SandboxSource, version: string): PlacedFile {
    const read = async (): Promise<Uint8Array> => {
      const { markdown, problem } = await parse(this.#parsers, source);
      return Buffer.from(problem ? `This file could not be converted. ${problem}\n` : markdown);
    };
    return { path: `${PARSED}${source.path}.md`, version, read };
  }
}
