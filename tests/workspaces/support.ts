import { call } from '../support/model.ts';

/** One person's way into a workspace. */
export function deskAt(client, id) {
  const base = `/api/workspaces/${id}`;
  const file = (path) => `${base}/files/${path.split('/').map(encodeURIComponent).join('/')}`;
  const checkout = {
    id,
    base,
    file,
    as: (other) => deskAt(other, id),
    get: (rest) => client.get(base + rest),
    post: (rest, body = undefined) => client.post(base + rest, body),
    put: (path, content) => client.put(file(path), Buffer.from(content)),
    remove: (path) => client.delete(file(path)),
    /** Null when there is no such file. */
    async read(path, query = '') {
      const response = await client.send('GET', file(path) + query);
      return response.status === 404 ? null : response.text();
    },
    paths: async (query = '') => (await checkout.get(`/files${query}`)).entries.map(({ path }) => path),
    /** Such as `added memos/june.md`, or `modified a.txt!` for a conflict. */
    staged: async () =>
      (await checkout.get('/staged')).changes.map(
        ({ change, path, conflict }) => `${change} ${path}${conflict ? '!' : ''}`,
      ),
    commit: (paths = undefined) => checkout.post('/commit', { paths }),
    discard: (paths = undefined) => checkout.post('/discard', { paths }),
    async share(files) {
      for (const [path, content] of Object.entries(files)) await checkout.put(path, content);
      await checkout.commit();
    },
  };
  return checkout;
}

/** A new workspace in which these files are committed. */
export async function newWorkspace(client, files = {}, name = 'Credit team') {
  const checkout = deskAt(client, (await client.post('/api/workspaces', { name })).id);
  await checkout.share(files);
  return checkout;
}

export const sh = (command) => call('run_command', { command });
