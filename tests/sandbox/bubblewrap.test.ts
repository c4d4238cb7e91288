import { describe } from 'vitest';
import { sandboxSuite } from './suite/suite.ts';

describe('bubblewrap', () => {
  sandboxSuite(() => ({ UNDERWRIGHT_SANDBOX: 'bubblewrap' }));
});
