import { z } from 'zod';
import { leaveWorkspace } from '../../agent/chats/chats.ts';
import { nameSchema } from '../../platform/text.ts';
import { entrySchema, viewEntry } from '../../workspaces/files.ts';
import { findPaths } from '../../workspaces/search/find-paths.ts';
import { searchFiles, searchResultSchema } from '../../workspaces/search/search.ts';
import { FOLDER, loadTree } from '../../workspaces/tree.ts';
import {
  createWorkspace,
  deleteWorkspace,
  listWorkspaces,
  renameWorkspace,
  viewWorkspace,
  workspaceSchema,
} from '../../workspaces/workspaces.ts';
import { checkoutOf } from '../checkout-of.ts';
import { route } from '../route.ts';
import { workspaceChangeRoutes } from './workspace-changes.ts';
import { workspaceFileRoutes } from './workspace-files.ts';

const MAX_PATHS_FOUND = 20;
const searchQuery = z.object({ q: z.string().max(300).default('') });

export const workspaceRoutes = [
  route({
    name: 'workspaces.list',
    method: 'GET',
    path: '/api/workspaces',
    summary: 'The organisation’s workspaces, by name',
    access: 'viewer',
    scope: 'workspaces',
    reply: z.object({ workspaces: z.array(workspaceSchema) }),
    handle: async ({ platform, actor }) => ({ workspaces: await listWorkspaces(platform.db, actor) }),
  }),
  route({
    name: 'workspaces.create',
    method: 'POST',
    path: '/api/workspaces',
    summary: 'Make an empty workspace',
    access: 'underwriter',
    scope: 'workspaces',
    body: z.object({ name: nameSchema }),
    reply: workspaceSchema,
    async handle({ platform: { db }, actor, body }) {
      const workspace = await createWorkspace(db, actor.organisationId, body.name);
      return viewWorkspace(db, { workspace, personId: actor.id });
    },
  }),
  route({
    name: 'workspaces.get',
    method: 'GET',
    path: '/api/workspaces/{id}',
    summary: 'A workspace’s name, latest version and counts',
    access: 'viewer',
    scope: 'workspaces',
    reply: workspaceSchema,
    handle: async (call) => viewWorkspace(call.platform.db, await checkoutOf(call)),
  }),
  route({
    name: 'workspaces.rename',
    method: 'PATCH',
    path: '/api/workspaces/{id}',
    summary: 'Rename a workspace',
    access: 'underwriter',
    scope: 'workspaces',
    body: z.object({ name: nameSchema }),
    reply: workspaceSchema,
    current: async (call) => ({ name: (await checkoutOf(call)).workspace.name }),
    async handle(call) {
      const { db } = call.platform;
      const checkout = await checkoutOf(call);
      return viewWorkspace(db, {
        ...checkout,
        workspace: await renameWorkspace(db, checkout.workspace, call.body.name),
      });
    },
  }),
  route({
    name: 'workspaces.delete',
    method: 'DELETE',
    path: '/api/workspaces/{id}',
    summary: 'Delete a workspace with its history, everyone’s staged changes, and those of its chats that have no Book',
    access: 'underwriter',
    scope: 'workspaces',
    async handle(call) {
      const { platform } = call;
      const { workspace } = await checkoutOf(call);
      const kept = await platform.transaction(async (trx) => {
        await deleteWorkspace(platform, trx, workspace);
        return leaveWorkspace(platform, trx, workspace.id);
      });
      // A sandbox holds a copy of the workspace only while it runs.
      for (const chatId of kept) await call.sandboxes.drop(chatId);
    },
  }),
  route({
    name: 'workspaces.find_paths',
    method: 'GET',
    path: '/api/workspaces/{id}/paths',
    summary: 'The twenty files and folders whose paths match best, for @-mentions',
    access: 'viewer',
    scope: 'workspaces',
    query: searchQuery,
    reply: z.object({ entries: z.array(entrySchema) }),
    async handle(call) {
      const tree = await loadTree(call.platform.db, await checkoutOf(call));
      const paths = findPaths(tree, call.query.q).slice(0, MAX_PATHS_FOUND);
      return { entries: paths.map((path) => viewEntry(path, tree.get(path) ?? FOLDER)) };
    },
  }),
  route({
    name: 'workspaces.search',
    method: 'GET',
    path: '/api/workspaces/{id}/search',
    summary: 'Search the names and text of files, also of PDFs, Word files, workbooks and scans',
    access: 'viewer',
    scope: 'workspaces',
    query: searchQuery,
    reply: searchResultSchema,
    audit: true,
    handle: async (call) => searchFiles(call, await checkoutOf(call), call.query.q),
  }),
  ...workspaceFileRoutes,
  ...workspaceChangeRoutes,
] as const;
