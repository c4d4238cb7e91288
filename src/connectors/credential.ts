import { z } from 'zod';

/** An id or a secret, as pasted from another service's console. */
export const credentialSchema = z
  .string()
  .trim()
  .regex(/^[\x21-\x7e]{1,300}$/, 'must be the value alone, with no spaces');
