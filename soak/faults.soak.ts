import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../tests/support/client.ts';
import { newEnvironment } from '../tests/support/environment.ts';
import { startModel } from '../tests/support/model.ts';
import { API_KEY, spawnProgram } from '../tests/support/server.ts';
import { startServers } from '../tests/support/servers.ts';
import { seededRandom, startWorkload } from './workload.ts';

const KILLS = Number(process.env.SOAK_KILLS ?? 200);
const ROUNDS_OF_FAULTS = Number(process.env.SOAK_ROUNDS ?? 3);
const LONGER_THAN_A_LEASE_MS = 25_000;

async function installation(several) {
  const model = await startModel();
  const { env, remove } = await newEnvironment({ UNDERWRIGHT_API_KEY: API_KEY, ...model.env }, { several });
  onTestFinished(() => remove().finally(model.close));
  return { env, model };
}

test(`the embedded default survives ${KILLS} kill -9 at random moments`, async () => {
  const { env, model } = await installation(false);
  const random = seededRandom(0);
  let server = await spawnProgram(env);
  onTestFinished(() => server.stop('SIGKILL'));
  const finishAndCheck = startWorkload(() => [server.api], model);

  for (let kill = 0; kill < KILLS; kill++) {
    await sleep(random.next() * 3000);
    await server.stop('SIGKILL');
    server = await spawnProgram(env);
  }
  await finishAndCheck();
});

test('two web nodes and two workers lose nothing while workers, Redis, PostgreSQL and S3 fail', async () => {
  const servers = await startServers({ durable: true });
  onTestFinished(servers.stop);
  Object.assign(process.env, servers.env);
  const { env, model } = await installation(true);
  const start = (command, name) =>
    spawnProgram({ ...env, UNDERWRIGHT_DATA_DIR: `${env.UNDERWRIGHT_DATA_DIR}/${name}` }, [command]);
  const webs = await Promise.all([start('serve', 'web0'), start('serve', 'web1')]);
  const workers = await Promise.all([start('worker', 'worker0'), start('worker', 'worker1')]);
  onTestFinished(() => Promise.all([...webs, ...workers].map((program) => program.stop('SIGKILL'))));

  const random = seededRandom(0);
  const restart = (service) => async () => {
    await service.stop();
    await sleep(random.next() * 4000);
    await eventually(() =>
      service.start().then(
        () => true,
        () => false,
      ),
    );
  };
  const killWorker = async (index) => {
    await workers[index].stop('SIGKILL');
    workers[index] = await start('worker', `worker${index}`);
  };
  const pauseWorker = async (index) => {
    workers[index].child.kill('SIGSTOP');
    await sleep(LONGER_THAN_A_LEASE_MS);
    workers[index].child.kill('SIGCONT');
  };
  const faults = [
    killWorker,
    restart(servers.redis),
    killWorker,
    restart(servers.postgres),
    restart(servers.s3),
    pauseWorker,
  ];

  const finishAndCheck = startWorkload(() => webs.map(({ api }) => api), model);
  for (let round = 0; round < ROUNDS_OF_FAULTS; round++) {
    for (const fault of faults) {
      await sleep(2000 + random.next() * 4000);
      await fault(random.pick([0, 1]));
    }
  }
  await finishAndCheck();
  for (const program of [...webs, ...workers]) expect(program.child.exitCode, program.output()).toBeNull();
});
