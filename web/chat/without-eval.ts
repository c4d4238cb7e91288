import { config } from 'zod/v4/core';

// The AI SDK builds Zod schemas as it loads, and Zod then tries `eval`, which the page's policy forbids and reports.
config({ jitless: true });
