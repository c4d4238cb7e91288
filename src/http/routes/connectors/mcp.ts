import { z } from 'zod';
import { route } from '../../route.ts';

const shared = { path: '/api/mcp', access: 'viewer', scope: 'books', produces: 'application/json' } as const;

export const mcpRoutes = [
  route({
    ...shared,
    name: 'mcp.call',
    method: 'POST',
    summary: 'The MCP server, over streamable HTTP',
    body: z.unknown().describe('A JSON-RPC message'),
    // Each tool's call is audited under its own name.
    audit: false,
    async handle({ platform, actor, body, http }) {
      const { serveMcp } = await import('../../../connectors/mcp/server.ts');
      return serveMcp({ platform, actor }, http.req.raw, body);
    },
  }),
  route({
    ...shared,
    name: 'mcp.listen',
    method: 'GET',
    summary: 'Answers 405, which tells an MCP client that the server sends no messages of its own',
    handle: ({ http }) =>
      http.json({ error: { code: 'invalid_input', message: 'Send MCP messages by POST.' } }, 405, { allow: 'POST' }),
  }),
] as const;
