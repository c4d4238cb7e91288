import type { ChatSandbox } from './chat-sandbox.ts';
import type { Warmable } from './warm-sandboxes.ts';

/** A running sandbox and who is using it. */
export class Tenant implements Warmable {
  readonly chatId: string;
  readonly sandbox: ChatSandbox;
  readonly extraPackages: string;
  leases = 0;
  leaving = false;
  idleTimer: NodeJS.Timeout | undefined;

  constructor(chatId: string, sandbox: ChatSandbox, extraPackages: string[]) {
    this.chatId = chatId;
    this.sandbox = sandbox;
    this.extraPackages = extraPackages.join();
  }

  get busy(): boolean {
    return this.leases > 0;
  }

  setWarm(warm: boolean): void {
    this.sandbox.setWarm(warm);
  }
}
