import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: 'tests/support/global-setup.ts',
    testTimeout: 120_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
    // Far from UTC, so that a calendar date handled as an instant shows up as a failure.
    env: { TZ: 'Pacific/Auckland' },
  },
});
