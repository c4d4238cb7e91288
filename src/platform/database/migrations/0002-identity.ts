import type { CreateTableBuilder } from 'kysely';
import { createIndex, type MigratingDb, organisationTable, ownedBy, primaryKey, required } from '../columns.ts';

export async function up(db: MigratingDb): Promise<void> {
  await createSignInTables(db);

  await organisationTable(db, 'members')
    .addColumn('user_id', 'text', ownedBy('users'))
    .addColumn('role', 'text', required)
    .addUniqueConstraint('members_once', ['user_id', 'organisation_id'])
    .execute();

  await organisationTable(db, 'invitations')
    .addColumn('email', 'text', required)
    .addColumn('role', 'text', required)
    .addColumn('token_hash', 'text', (column) => column.notNull().unique())
    .addColumn('expires_at', 'text', required)
    .execute();

  await organisationTable(db, 'api_keys')
    .addColumn('name', 'text', required)
    .addColumn('role', 'text', required)
    .addColumn('scopes', 'text', required)
    .addColumn('token_hash', 'text', (column) => column.notNull().unique())
    .addColumn('ends_with', 'text', required)
    .addColumn('user_id', 'text', ownedBy('users'))
    .addColumn('expires_at', 'text')
    .addColumn('last_used_at', 'text')
    .execute();

  await organisationTable(db, 'audit_entries')
    .addColumn('actor_id', 'text', required)
    .addColumn('actor_name', 'text', required)
    .addColumn('action', 'text', required)
    .addColumn('target', 'text')
    .addColumn('detail', 'text', required)
    .execute();
  await createIndex(db, 'audit_entries', 'organisation_id', 'created_at');
  await createIndex(db, 'audit_entries', 'target', 'created_at');
}

/** These four are better-auth's, so their columns have its names and types. */
async function createSignInTables(db: MigratingDb): Promise<void> {
  const table = (name: string): CreateTableBuilder<string, string> =>
    db.schema
      .createTable(name)
      .addColumn('id', 'text', primaryKey)
      .addColumn('createdAt', 'timestamptz', required)
      .addColumn('updatedAt', 'timestamptz', required);

  await table('users')
    .addColumn('name', 'text', required)
    .addColumn('email', 'text', (column) => column.notNull().unique())
    .addColumn('emailVerified', 'boolean', required)
    .addColumn('image', 'text')
    .execute();

  await table('sessions')
    .addColumn('userId', 'text', ownedBy('users'))
    .addColumn('token', 'text', (column) => column.notNull().unique())
    .addColumn('expiresAt', 'timestamptz', required)
    .addColumn('ipAddress', 'text')
    .addColumn('userAgent', 'text')
    .execute();
  await createIndex(db, 'sessions', 'userId');

  await table('credentials')
    .addColumn('userId', 'text', ownedBy('users'))
    .addColumn('accountId', 'text', required)
    .addColumn('providerId', 'text', required)
    .addColumn('password', 'text')
    .addColumn('accessToken', 'text')
    .addColumn('refreshToken', 'text')
    .addColumn('idToken', 'text')
    .addColumn('accessTokenExpiresAt', 'timestamptz')
    .addColumn('refreshTokenExpiresAt', 'timestamptz')
    .addColumn('scope', 'text')
    .execute();
  await createIndex(db, 'credentials', 'userId');

  await table('verifications')
    .addColumn('identifier', 'text', required)
    .addColumn('value', 'text', required)
    .addColumn('expiresAt', 'timestamptz', required)
    .execute();
}
