import { useNavigate, useSearch } from '@tanstack/react-router';
import { createContext, use } from 'react';
import { type ApiPath, type ApiReply, apiUrl } from '../api/client.ts';

export type Workspace = ApiReply<'GET', '/api/workspaces/{id}'>;
export type Entry = ApiReply<'GET', '/api/workspaces/{id}/files'>['entries'][number];
export type StagedChange = ApiReply<'GET', '/api/workspaces/{id}/staged'>['changes'][number];
export type Change = ApiReply<'GET', '/api/workspaces/{id}/versions/{number}'>['changes'][number];

export const WorkspaceContext = createContext<Workspace | null>(null);

export function useWorkspace(): Workspace {
  const workspace = use(WorkspaceContext);
  if (!workspace) throw new Error('Used outside a workspace');
  return workspace;
}

/** What any change to a workspace's files can outdate. */
export const CHANGED: ApiPath<'GET'>[] = [
  '/api/workspaces/{id}',
  '/api/workspaces/{id}/files',
  '/api/workspaces/{id}/staged',
  '/api/workspaces/{id}/search',
  '/api/workspaces/{id}/versions',
];

/** Where in a workspace the person is. It lives in the address. */
export type Place = Partial<Record<'tab' | 'path' | 'version' | 'q' | 'page' | 'file' | 'chat' | 'by', string>>;

export function usePlace(): [place: Place, go: (to: Place, replace?: boolean) => Promise<void>] {
  const { id } = useWorkspace();
  const navigate = useNavigate();
  const place: Place = useSearch({ strict: false });
  return [place, (search, replace) => navigate({ to: '/workspaces/$id', params: { id }, search, replace })];
}

export function versionIn({ version }: Place): number | undefined {
  return version && /^\d+$/.test(version) ? Number(version) : undefined;
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Empty at the top. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function pathIn(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

export function downloadUrl(id: string, { path, kind }: Pick<Entry, 'path' | 'kind'>, version?: number): string {
  if (kind === 'folder') return apiUrl('/api/workspaces/{id}/archive', { params: { id }, query: { path, version } });
  return apiUrl('/api/workspaces/{id}/files/{path*}', { params: { id, path }, query: { version, download: 'true' } });
}
