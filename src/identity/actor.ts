import { z } from 'zod';
import { AppError } from '../platform/errors.ts';

export const roleSchema = z
  .enum(['viewer', 'underwriter', 'admin'])
  .describe('A viewer reads. An underwriter also changes Books, chats and files. An admin also runs the organisation');
export type Role = z.infer<typeof roleSchema>;

export const scopeSchema = z
  .enum(['books', 'chats', 'workspaces', 'organisation'])
  .describe('The part of the API that a key may use');
export type Scope = z.infer<typeof scopeSchema>;

/** Who is acting, and in which organisation. A person's API key acts as that person. */
export interface Actor {
  /** The person's id, or `HEADLESS_ID` for the key in the environment. */
  id: string;
  name: string;
  organisationId: string;
  role: Role;
  scopes: readonly Scope[];
  /** Null when signed in with the cookie. */
  keyId: string | null;
}

export const HEADLESS_ID = 'headless';

export function hasRole(held: Role, needed: Role): boolean {
  return roleSchema.options.indexOf(held) >= roleSchema.options.indexOf(needed);
}

export function assertScope({ scopes }: Actor, scope: Scope): void {
  if (!scopes.includes(scope)) throw new AppError('forbidden', `This key lacks the ${scope} scope.`);
}

/** Acts for the server itself, as when retention deletes a Book. */
export function systemActor(organisationId: string, name: string): Actor {
  return { id: 'system', name, organisationId, role: 'admin', scopes: scopeSchema.options, keyId: null };
}
