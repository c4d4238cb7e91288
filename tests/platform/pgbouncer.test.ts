import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { newEnvironment, onSeveralMachines } from '../support/environment.ts';
import { sample } from '../support/samples.ts';
import { startTestServer } from '../support/server.ts';
import { startPgBouncer } from '../support/servers.ts';

test.runIf(onSeveralMachines)(
  'the server works through PgBouncer’s transaction pooling, and keeps its time-out',
  async () => {
    const bouncer = await startPgBouncer(process.env.TEST_DATABASE_URL);
    onTestFinished(bouncer.stop);
    const { env, remove } = await newEnvironment();
    onTestFinished(remove);
    const server = await startTestServer({
      DATABASE_URL: new URL(new URL(env.DATABASE_URL).pathname, bouncer.url).href,
    });
    onTestFinished(server.close);

    const { files, truth } = sample();
    const id = await server.api.bookOf(files);
    expect((await server.api.get(`/api/books/${id}/data`)).analytics).toMatchObject(truth.analytics);
    const timeOut = async (db) =>
      Object.values((await sql`show idle_in_transaction_session_timeout`.execute(db)).rows[0]);
    expect(await server.platform.transaction(timeOut)).toEqual(['30s']);
    expect(await timeOut(server.platform.db)).toEqual(['0']);
  },
);
