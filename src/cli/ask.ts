export interface AskOptions {
  question: string;
  out?: string;
}

export async function ask(_paths: string[], _options: AskOptions): Promise<void> {
  throw new Error('ask is not built yet');
}
