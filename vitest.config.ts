import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: 'tests/support/global-setup.ts',
    // These only end a hang. They are long, so that a busy machine fails no test.
    testTimeout: 360_000,
    hookTimeout: 600_000,
    expect: { poll: { timeout: 60_000 } },
    maxWorkers: 2,
    // Loading the server takes seconds, so files share their worker's modules. Each still has its own installation.
    isolate: false,
    // Far from UTC, so that a calendar date handled as an instant shows up as a failure.
    env: { TZ: 'Pacific/Auckland' },
  },
});
