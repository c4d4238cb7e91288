export type SandboxErrorCode =
  /** No sandbox can start; the message says what to install or fix. */
  | 'unavailable'
  /** The sandbox ended under the call, which may have half run. */
  | 'ended'
  | 'not_found'
  | 'not_a_file'
  | 'too_large'
  /** Any other refusal, such as a read-only folder. */
  | 'refused';

export class SandboxError extends Error {
  override readonly name = 'SandboxError';
  readonly code: SandboxErrorCode;

  constructor(code: SandboxErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
