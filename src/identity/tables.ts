import type { Role } from './actor.ts';

interface SignInRow {
  id: string;
  createdAt: string;
  updatedAt: string;
}

declare module '../platform/database/tables.ts' {
  interface Tables {
    users: SignInRow & { name: string; email: string; emailVerified: boolean };
    sessions: SignInRow & { userId: string };
    credentials: SignInRow & { userId: string; accountId: string; providerId: string; password: string | null };
    members: OrganisationRow & { user_id: string; role: Role };
    invitations: OrganisationRow & {
      email: string;
      role: Role;
      token_hash: string;
      expires_at: string;
      invited_by: string | null;
    };
    api_keys: OrganisationRow & {
      name: string;
      role: Role;
      scopes: string;
      token_hash: string;
      ends_with: string;
      user_id: string;
      expires_at: string | null;
      last_used_at: string | null;
    };
    audit_entries: OrganisationRow & {
      actor_id: string;
      actor_name: string;
      action: string;
      target: string | null;
      target_name: string | null;
      detail: string;
      changes: string | null;
    };
  }
}
