import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { suiteInstallation } from './support/fixture.ts';

const installation = suiteInstallation(() => ({ UNDERWRIGHT_SANDBOX: 'bubblewrap' }));

function machines() {
  const root = join(installation.platform.config.dataDir, 'sandboxes');
  const servers = readdirSync(root).filter((name) => !name.includes('.lock'));
  return servers.flatMap((name) => readdirSync(join(root, name)));
}

it('keeps one blank sandbox ready within the cap, and none once the rest have ended', async () => {
  const { chat, sandboxes } = installation.server({ UNDERWRIGHT_SANDBOX_MAX: '2' });
  const first = await chat();
  await first.sh('touch mine');
  await vi.waitFor(() => expect(machines()).toHaveLength(2), { timeout: 60_000 });
  const before = machines();

  const second = await chat();
  expect(await second.sh('ls; sleep 0.2; grep Seccomp: /proc/self/status')).toMatch(/^Seccomp:\s+2$/);
  expect(machines()).toEqual(before);

  await sandboxes.drop(second.id);
  await sandboxes.drop(first.id);
  await chat(first.id);
  await vi.waitFor(() => expect(machines()).toHaveLength(2), { timeout: 60_000 });
  await sandboxes.drop(first.id);
  expect(machines()).toEqual([]);
});
