import { z } from 'zod';
import { agentChangesOf, agentVerdictSchema, reviewAgentChanges } from '../../workspaces/agent-changes.ts';
import { changeSchema, changesOf, stagedChangeSchema } from '../../workspaces/changes.ts';
import { commitChanges, commitResultSchema, discardChanges } from '../../workspaces/commit.ts';
import { resolutionSchema, resolveConflict } from '../../workspaces/conflicts.ts';
import { diffFile, diffSchema } from '../../workspaces/diff.ts';
import { pathSchema } from '../../workspaces/paths.ts';
import { loadLayers } from '../../workspaces/tree.ts';
import {
  historyQuerySchema,
  historySchema,
  listVersions,
  restoreVersion,
  versionDetailSchema,
  versionNumberSchema,
  viewVersion,
} from '../../workspaces/versions.ts';
import { checkoutOf, type WorkspaceCall } from '../checkout-of.ts';
import { validate } from '../read-input.ts';
import { route } from '../route.ts';

// Strict, since a misspelt `paths` would otherwise mean "everything".
const someOrAll = z.strictObject({
  paths: z
    .array(pathSchema)
    .max(50_000)
    .optional()
    .describe('A folder stands for all that is in it. By default, everything'),
});
const stagedSchema = z.object({
  changes: z.array(stagedChangeSchema),
  agent_changes: z.array(changeSchema).describe('What the agent changed in the files as the caller had staged them'),
});

export const workspaceChangeRoutes = [
  route({
    name: 'workspaces.list_staged',
    method: 'GET',
    path: '/api/workspaces/{id}/staged',
    summary: 'The caller’s staged changes, by path',
    access: 'viewer',
    scope: 'workspaces',
    reply: stagedSchema,
    handle: stagedChanges,
  }),
  route({
    name: 'workspaces.diff',
    method: 'GET',
    path: '/api/workspaces/{id}/diff/{path*}',
    summary: 'The lines that a staged change, or a version, changes in a file',
    access: 'viewer',
    scope: 'workspaces',
    query: z.object({
      version: versionNumberSchema.min(1).optional(),
      before_agent: z.stringbool().optional().describe('Only what the agent changed'),
    }),
    reply: diffSchema,
    audit: true,
    handle: async (call) => diffFile(call, await checkoutOf(call), call.params.path, call.query),
  }),
  route({
    name: 'workspaces.commit',
    method: 'POST',
    path: '/api/workspaces/{id}/commit',
    summary: 'Share staged changes as a new version. A conflict among them is a 409, and commits nothing',
    access: 'underwriter',
    scope: 'workspaces',
    body: someOrAll.extend({ message: z.string().trim().max(2000).optional() }),
    reply: commitResultSchema,
    checksSeen: true,
    handle: async (call) =>
      commitChanges(call.platform, await checkoutOf(call), { ...call.body, seen: call.seen, author: call.actor.name }),
  }),
  route({
    name: 'workspaces.discard',
    method: 'POST',
    path: '/api/workspaces/{id}/discard',
    summary: 'Throw staged changes away. Replies with those that remain',
    access: 'underwriter',
    scope: 'workspaces',
    body: someOrAll,
    reply: stagedSchema,
    checksSeen: true,
    async handle(call) {
      await discardChanges(call.platform, await checkoutOf(call), { ...call.body, seen: call.seen });
      return stagedChanges(call);
    },
  }),
  route({
    name: 'workspaces.review_agent_changes',
    method: 'POST',
    path: '/api/workspaces/{id}/agent-changes',
    summary: 'Keep or undo the agent’s staged changes, and nothing of your own. Replies with the staged changes',
    access: 'underwriter',
    scope: 'workspaces',
    body: someOrAll.extend({ verdict: agentVerdictSchema }),
    reply: stagedSchema,
    checksSeen: true,
    async handle(call) {
      await reviewAgentChanges(call.platform, await checkoutOf(call), { ...call.body, seen: call.seen });
      return stagedChanges(call);
    },
  }),
  route({
    name: 'workspaces.resolve',
    method: 'POST',
    path: '/api/workspaces/{id}/resolve',
    summary: 'Settle a conflict. Replies with the staged changes',
    access: 'underwriter',
    scope: 'workspaces',
    body: resolutionSchema,
    reply: stagedSchema,
    async handle(call) {
      await resolveConflict(call.platform, await checkoutOf(call), call.body);
      return stagedChanges(call);
    },
  }),
  route({
    name: 'workspaces.list_versions',
    method: 'GET',
    path: '/api/workspaces/{id}/versions',
    summary: 'Versions, newest first',
    access: 'viewer',
    scope: 'workspaces',
    query: historyQuerySchema,
    reply: historySchema,
    handle: async (call) => listVersions(call.platform.db, (await checkoutOf(call)).workspace, call.query),
  }),
  route({
    name: 'workspaces.get_version',
    method: 'GET',
    path: '/api/workspaces/{id}/versions/{number}',
    summary: 'A version, and what it changed',
    access: 'viewer',
    scope: 'workspaces',
    reply: versionDetailSchema,
    handle: async (call) => viewVersion(call.platform.db, (await checkoutOf(call)).workspace, numberOf(call)),
  }),
  route({
    name: 'workspaces.restore',
    method: 'POST',
    path: '/api/workspaces/{id}/versions/{number}/restore',
    summary: 'Stage what brings back a version, or some paths of it. Replies with the staged changes',
    access: 'underwriter',
    scope: 'workspaces',
    body: someOrAll,
    reply: stagedSchema,
    async handle(call) {
      await restoreVersion(call.platform, await checkoutOf(call), numberOf(call), call.body.paths);
      return stagedChanges(call);
    },
  }),
] as const;

async function stagedChanges(call: WorkspaceCall): Promise<z.infer<typeof stagedSchema>> {
  const checkout = await checkoutOf(call);
  const layers = await loadLayers(call.platform.db, checkout);
  return { changes: changesOf(layers), agent_changes: await agentChangesOf(call.platform.db, checkout, layers) };
}

function numberOf({ params }: { params: { number: string } }): number {
  return validate(z.object({ number: versionNumberSchema }), params).number;
}
