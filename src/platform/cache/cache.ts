/** Short records that every machine sees and that may be lost at any time. */
export interface Cache {
  get(key: string): Promise<string | null>;
  set(key: string, value: string, ttlMs: number): Promise<void>;
  /** Counts one more within the window that the first count opened, and returns the total. */
  increment(key: string, windowMs: number): Promise<number>;
  delete(key: string): Promise<void>;
}
