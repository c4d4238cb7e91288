import type { ChatNetwork } from '../sandbox.ts';
import type { SandboxSettings } from '../settings.ts';

export interface Access {
  /** `pip_only` is the state of a sensitive chat that has not been opened. */
  mode: 'open' | 'allowlist' | 'pip_only' | 'off';
  allowedHosts: string[];
}

export function accessOf(settings: SandboxSettings, chat: ChatNetwork): Access {
  const restricted = chat.sensitive && !(chat.opened && settings.sensitive_chats_may_open);
  const mode = restricted && settings.network !== 'off' ? 'pip_only' : settings.network;
  return { mode, allowedHosts: settings.allowed_hosts };
}

/** Why a host may not be reached, or null. Decided before any look-up, since a name alone can carry data out. */
export function refusalOf({ mode, allowedHosts }: Access, host: string): string | null {
  if (mode === 'off') return 'An admin has turned the network off.';
  if (mode === 'pip_only') {
    return 'This chat holds mail, a tax return or a credit report, so only pip has the network until its user opens it.';
  }
  if (mode === 'open' || allowedHosts.some((pattern) => matches(pattern, host))) return null;
  return `${host} is not among the hosts that an admin has allowed.`;
}

function matches(pattern: string, host: string): boolean {
  return pattern.startsWith('*.') ? host.endsWith(pattern.slice(1)) : host === pattern;
}
