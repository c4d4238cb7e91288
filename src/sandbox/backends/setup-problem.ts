import { SandboxError } from '../sandbox-error.ts';

/** Something to install or change on this machine before any sandbox can start. */
export class SetupProblem extends SandboxError {
  readonly problem: string;
  /** A command to paste, where one command does it. */
  readonly fix: string | null;

  constructor(problem: string, fix: string | null) {
    super('unavailable', `No sandbox can start. ${problem}${fix ? ` To fix it, run: ${fix}` : ''}`);
    this.problem = problem;
    this.fix = fix;
  }
}
