import { readdir, readFile } from 'node:fs/promises';
import { join, posix, relative } from 'node:path';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { messageOf } from '../../platform/errors.ts';
import { sha256 } from '../../platform/ids.ts';
import { packagePath } from '../../platform/package-path.ts';
import type { Platform } from '../../platform/platform.ts';
import { readSetting, type Setting } from '../../platform/settings.ts';
import { cleanText } from '../../platform/text.ts';
import type { PlacedFile } from '../../sandbox/sandbox.ts';
import { readContent } from '../../workspaces/contents.ts';
import type { WorkspaceRow } from '../../workspaces/tables.ts';
import { isFile, loadShared, loadTree, type Tree } from '../../workspaces/tree.ts';
import type { Sender } from '../chats/turns.ts';

export const PLAYBOOKS_FOLDER = '/tmp/playbooks';
const SKILL = 'SKILL.md';
const MOST_PLAYBOOKS = 50;
const LONGEST_INSTRUCTIONS = 30_000;
const NAME = /^[a-z\d]+(-[a-z\d]+)*$/;
const FRONT_MATTER = /^\s*---[ \t]*\r?\n(.*?)\r?\n---[ \t]*(?:\r?\n|$)(.*)$/s;

const settingsSchema = z.object({
  workspace_id: z
    .string()
    .max(100)
    .nullable()
    .default(null)
    .describe('Its committed playbooks serve every Book’s chats'),
  automatic: z
    .string()
    .max(64)
    .regex(NAME)
    .nullable()
    .default(null)
    .describe('The playbook to run when a Book is ready'),
});
export const playbookSettings: Setting<typeof settingsSchema> = { name: 'playbooks', schema: settingsSchema };

export const playbookSchema = z.object({
  name: z.string().describe('A message that begins with / and this name starts it'),
  description: z.string(),
  source: z.enum(['built_in', 'workspace']).describe('workspace: one adds it, or replaces some of its files'),
  problem: z.string().nullable().describe('Why it cannot be used'),
});

export interface Playbook extends z.infer<typeof playbookSchema> {
  instructions: string;
  files: PlacedFile[];
}

type Skill = Pick<Playbook, 'description' | 'instructions' | 'problem'>;

/** What a chat is about. The built-in playbooks need a Book. */
interface Subject {
  hasBook: boolean;
  hasPortfolio: boolean;
  workspaceId: string | null;
}

/** By name. A file in the chat's workspace replaces the organisation's of that path, which replaces the built-in one. */
export async function playbooksFor(platform: Platform, sender: Sender, chat: Subject): Promise<Playbook[]> {
  const builtIn = chat.hasBook ? await builtInFiles() : [];
  const own = await workspaceFiles(platform, sender, chat);
  const files = [...new Map([...builtIn, ...own].map((file) => [file.path, file])).values()];
  const skills = files.filter(({ path }) => path === `${PLAYBOOKS_FOLDER}/${nameOf(path)}/${SKILL}`);

  const playbooks: Playbook[] = [];
  for (const skill of skills.slice(0, MOST_PLAYBOOKS)) {
    const name = nameOf(skill.path);
    const isIts = ({ path }: PlacedFile): boolean => nameOf(path) === name;
    const source = own.some(isIts) ? 'workspace' : 'built_in';
    playbooks.push({ name, source, ...(await readSkill(skill)), files: files.filter(isIts) });
  }
  return playbooks.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** The one that a message such as “/memo for Friday” starts. */
export function startedBy(text: string, playbooks: Playbook[]): Playbook | undefined {
  const name = /^\/([\w-]+)(?![\w/-])/.exec(text)?.[1]?.toLowerCase();
  return playbooks.find((playbook) => playbook.name === name);
}

function nameOf(path: string): string {
  return path.slice(PLAYBOOKS_FOLDER.length).split('/')[1] ?? '';
}

let shipped: Promise<PlacedFile[]> | undefined;

function builtInFiles(): Promise<PlacedFile[]> {
  const root = packagePath('playbooks');
  shipped ??= readdir(root, { recursive: true, withFileTypes: true }).then((entries) =>
    Promise.all(
      entries
        .filter((entry) => entry.isFile() && !entry.name.endsWith('.pyc'))
        .map(async ({ parentPath, name }) => {
          const bytes = await readFile(join(parentPath, name));
          const path = posix.join(PLAYBOOKS_FOLDER, relative(root, parentPath), name);
          return { path, version: sha256(bytes), read: async () => bytes };
        }),
    ),
  );
  return shipped;
}

/** Of the organisation's workspace what is committed, and of the chat's own what this person sees. */
async function workspaceFiles(
  platform: Platform,
  { id: personId, organisationId }: Sender,
  chat: Subject,
): Promise<PlacedFile[]> {
  const { db } = platform;
  const isAboutBooks = chat.hasBook || chat.hasPortfolio;
  const house = isAboutBooks ? (await readSetting(platform, organisationId, playbookSettings)).workspace_id : null;
  const files: PlacedFile[] = [];
  for (const id of new Set([house, chat.workspaceId].filter((each) => each !== null))) {
    const own = db.selectFrom('workspaces').selectAll().where('organisation_id', '=', organisationId);
    const workspace = await own.where('id', '=', id).executeTakeFirst();
    if (!workspace) continue;
    const tree = id === chat.workspaceId ? loadTree(db, { workspace, personId }) : loadShared(db, workspace);
    files.push(...playbookFilesIn(platform, workspace, await tree));
  }
  return files;
}

/** A playbook's folder holds a SKILL.md, or lies in `playbooks/`, where it may hold only the files that it replaces. */
function playbookFilesIn(platform: Platform, workspace: WorkspaceRow, tree: Tree): PlacedFile[] {
  const folders = new Set(
    [...tree.keys()].flatMap((path) => /^(?:playbooks\/[^/]+\/|.+\/(?=SKILL\.md$))/.exec(path)?.[0] ?? []),
  );
  return [...folders].flatMap((folder) =>
    [...tree]
      .filter(([path, entry]) => path.startsWith(folder) && isFile(entry))
      .map(([path, { content }]) => ({
        path: `${PLAYBOOKS_FOLDER}/${posix.basename(folder).toLowerCase().replace(/\s+/g, '-')}/${path.slice(folder.length)}`,
        version: content,
        read: () => readContent(platform, workspace, content),
      })),
  );
}

const frontMatterSchema = z.object({ description: z.string().trim().min(1).max(1024) });
const alreadyRead = new LRUCache<string, Skill>({ max: 500 });

async function readSkill({ path, version, read }: PlacedFile): Promise<Skill> {
  if (!NAME.test(nameOf(path))) return unusable('Name its folder with letters, digits and hyphens only.');
  const skill = alreadyRead.get(version) ?? (await parseSkill(await read()));
  alreadyRead.set(version, skill);
  return skill;
}

async function parseSkill(bytes: Uint8Array): Promise<Skill> {
  const [{ load }, { decodeText }] = await Promise.all([
    import('js-yaml'),
    import('../../documents/sources/decode-text.ts'),
  ]);
  const [, frontMatter, instructions = ''] = FRONT_MATTER.exec(cleanText(decodeText(bytes) ?? '')) ?? [];
  if (frontMatter === undefined)
    return unusable(`${SKILL} must begin with a name and a description between --- lines.`);
  if (instructions.length > LONGEST_INSTRUCTIONS) return unusable(`${SKILL} may hold at most 30,000 characters.`);
  try {
    const description = frontMatterSchema.safeParse(load(frontMatter)).data?.description;
    if (!description) return unusable(`${SKILL} needs a description of at most 1,024 characters.`);
    return { description, instructions: instructions.trim(), problem: null };
  } catch (error) {
    return unusable(`The top of ${SKILL} is not valid YAML: ${messageOf(error).split('\n')[0]}.`);
  }
}

function unusable(problem: string): Skill {
  return { description: '', instructions: '', problem };
}
