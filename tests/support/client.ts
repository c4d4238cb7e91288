import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** Resolves to the first truthy result of `check`. */
export async function eventually(check, { timeoutMs = 90_000, what = String(check) } = {}) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const result = await check();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Never happened: ${what}`);
    await sleep(50);
  }
}

/** Files are paths, or `{ name, bytes }`. */
export async function formOf(files) {
  const form = new FormData();
  for (const file of files) {
    const { name, bytes } = typeof file === 'string' ? { name: basename(file), bytes: await readFile(file) } : file;
    form.append('file', new Blob([bytes]), name);
  }
  return form;
}

/** Calls the API as a program or a browser would: with a key, or with the cookies that it is given. */
export function createClient(url, key = null) {
  const cookies = new Map();

  /** The raw response, whatever its status. */
  async function send(method, path, body = undefined, init = {}) {
    const raw = body === undefined || body instanceof FormData || body instanceof Uint8Array;
    const response = await fetch(new URL(path, url), {
      method,
      body: raw ? body : JSON.stringify(body),
      ...init,
      headers: {
        ...(key && { authorization: `Bearer ${key}` }),
        ...(cookies.size > 0 && { cookie: [...cookies].map((pair) => pair.join('=')).join('; ') }),
        ...(!raw && { 'content-type': 'application/json' }),
        ...init.headers,
      },
    });
    for (const cookie of response.headers.getSetCookie()) cookies.set(...cookie.match(/^([^=]+)=([^;]*)/).slice(1));
    return response;
  }

  /** The reply's JSON. A failure throws an error with `status`, `code` and the server's message. */
  const json =
    (method) =>
    async (path, body = undefined) => {
      const response = await send(method, path, body);
      const reply = response.status === 204 ? undefined : await response.json();
      if (response.ok) return reply;
      throw Object.assign(new Error(reply.error.message), { status: response.status, code: reply.error.code });
    };

  const client = {
    url,
    cookies,
    send,
    get: json('GET'),
    post: json('POST'),
    put: json('PUT'),
    patch: json('PATCH'),
    delete: json('DELETE'),
    upload: async (path, files) => client.post(path, await formOf(files)),
    untilRead: (bookId) => eventually(async () => (await client.get(`/api/books/${bookId}`)).status === 'ready'),
    /** Makes a Book of these files, waits until they are read, and returns its id. */
    async bookOf(files, name = 'Test Book') {
      const { id } = await client.post('/api/books', { name });
      await client.upload(`/api/books/${id}/documents`, files);
      await client.untilRead(id);
      return id;
    },
  };
  return client;
}
