import { LRUCache } from 'lru-cache';
import type { Db } from '../platform/database/tables.ts';
import { notFound } from '../platform/errors.ts';
import { MINUTE } from '../platform/time.ts';
import { foldersAbove, isWithinAny } from './paths.ts';
import type { Entry, WorkspaceRow } from './tables.ts';
import { type Checkout, getWorkspace } from './workspace-row.ts';

/** Every file and folder, by path. */
export type Tree = ReadonlyMap<string, Entry>;

export interface Staged {
  /** Null for a deletion. */
  entry: Entry | null;
  /** The shared content that it was made from. If that has moved on, there is a conflict. */
  base: string | null;
  byAgent: boolean;
}

export interface Layers {
  shared: Tree;
  staged: Map<string, Staged>;
}

export const FOLDER: Entry = { content: 'folder', md5: '', size: 0 };

export function isFile(entry: Entry | null | undefined): entry is Entry {
  return entry != null && entry.content !== FOLDER.content;
}

export function isFolder(entry: Entry | null | undefined): boolean {
  return entry?.content === FOLDER.content;
}

export function contentOf(entry: Entry | null | undefined): string | null {
  return entry?.content ?? null;
}

/** By default, the latest version with all that the person has staged. */
export interface View {
  version?: number;
  /** Leaves out what the agent has staged. */
  before_agent?: boolean;
}

interface Selection extends View {
  /** By default, all. */
  paths?: string[];
}

/** A version never changes, so its tree can be kept. */
const recentTrees = new LRUCache<string, Tree>({
  maxSize: 200_000,
  sizeCalculation: (tree) => tree.size + 1,
  ttl: 10 * MINUTE,
  ttlAutopurge: true,
});

export async function loadShared(db: Db, workspace: WorkspaceRow, selection: Selection = {}): Promise<Tree> {
  const { id, organisation_id } = workspace;
  const { paths, version = (await getWorkspace(db, organisation_id, id)).version } = selection;
  if (selection.version !== undefined && version > workspace.version) throw notFound('version');
  const key = `${id} ${version}`;
  const kept = paths ? undefined : recentTrees.get(key);
  if (kept) return kept;

  const inVersion = db
    .selectFrom('workspace_entries')
    .select(['path', 'content', 'md5', 'size'])
    .where('workspace_id', '=', id)
    .where('added_in', '<=', version)
    .where((row) => row.or([row('removed_in', 'is', null), row('removed_in', '>', version)]));
  const rows = await (paths ? inVersion.where('path', 'in', paths) : inVersion).execute();
  const tree = new Map(rows.map(({ path, content, md5, size }) => [path, { content, md5, size }]));
  if (!paths) recentTrees.set(key, tree);
  return tree;
}

export function loadStaged(db: Db, checkout: Checkout, paths?: string[]): Promise<Layers['staged']> {
  return loadChanges(db, 'workspace_changes', checkout, paths);
}

export function loadDisplaced(db: Db, checkout: Checkout, paths?: string[]): Promise<Layers['staged']> {
  return loadChanges(db, 'workspace_displaced', checkout, paths);
}

/** The layers with only what the person staged themselves. */
export function beforeAgent({ shared, staged }: Layers, displaced: Layers['staged']): Layers {
  return { shared, staged: new Map([...[...staged].filter(([, { byAgent }]) => !byAgent), ...displaced]) };
}

async function loadChanges(
  db: Db,
  table: 'workspace_changes' | 'workspace_displaced',
  { workspace, personId }: Checkout,
  paths?: string[],
): Promise<Layers['staged']> {
  const own = db
    .selectFrom(table)
    .select(['path', 'content', 'md5', 'size', 'base', 'by_agent'])
    .where('workspace_id', '=', workspace.id)
    .where('person_id', '=', personId);
  const rows = await (paths ? own.where('path', 'in', paths) : own).execute();
  return new Map(
    rows.map(({ path, content, md5, size, base, by_agent }) => [
      path,
      { entry: content === null ? null : { content, md5, size }, base, byAgent: by_agent === 1 },
    ]),
  );
}

/** Staged changes are read first: a commit in between then shows in both layers, and never in neither. */
export async function loadLayers(db: Db, checkout: Checkout, paths?: string[]): Promise<Layers> {
  const staged = await loadStaged(db, checkout, paths);
  return { staged, shared: await loadShared(db, checkout.workspace, { paths }) };
}

/** What the person sees. Where a file and a folder claim one path, the staged one wins. */
export function overlay({ shared, staged }: Layers): Map<string, Entry> {
  const tree = new Map(shared);
  if (staged.size === 0) return tree;
  const foldersMadeFiles = new Set<string>();
  for (const [path, { entry }] of staged) if (isFile(entry) && isFolder(shared.get(path))) foldersMadeFiles.add(path);
  for (const path of shared.keys()) if (isWithinAny(foldersMadeFiles, path)) tree.delete(path);
  for (const [path, { entry }] of staged) {
    if (entry) tree.set(path, entry);
    else tree.delete(path);
  }
  for (const folder of foldersAbove(tree.keys())) tree.set(folder, FOLDER);
  return tree;
}

/** The person's view, or the shared files as they were in one version. */
export async function loadTree(
  db: Db,
  checkout: Checkout,
  { version, before_agent, paths }: Selection = {},
): Promise<Tree> {
  if (version !== undefined) return loadShared(db, checkout.workspace, { version, paths });
  const layers = await loadLayers(db, checkout, paths);
  return overlay(before_agent ? beforeAgent(layers, await loadDisplaced(db, checkout, paths)) : layers);
}

/** New entries by path, with null for what is removed. */
export type Edits = Map<string, Entry | null>;

export function editsBetween(before: Tree, after: Tree): Edits {
  const edits: Edits = new Map();
  for (const path of before.keys()) if (!after.has(path)) edits.set(path, null);
  for (const [path, entry] of after) if (entry.content !== before.get(path)?.content) edits.set(path, entry);
  return edits;
}
