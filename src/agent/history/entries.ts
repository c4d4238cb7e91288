import type {
  LanguageModelV3ReasoningPart,
  LanguageModelV3TextPart,
  LanguageModelV3ToolCallPart,
} from '@ai-sdk/provider';

// The conversation as the model sees it. Entries are stored as JSON text and never rewritten.

/** An image that has been checked and sized for any model, and lies in the blob store. */
export interface StoredImage {
  key: string;
  media_type: string;
  bytes: number;
  tokens: number;
}

export interface UserEntry {
  kind: 'user';
  text: string;
  images: StoredImage[];
  /** The server's challenge to a reply. It repeats the model's own figures, so it is evidence for none. */
  challenge?: true;
}

/** With the provider's signatures and item ids as they came. */
export type Block = LanguageModelV3TextPart | LanguageModelV3ReasoningPart | LanguageModelV3ToolCallPart;

export interface AssistantEntry {
  kind: 'assistant';
  /** Names the model, system prompt and tools that it answered. Its signatures hold for no others. */
  prefix: string;
  blocks: Block[];
}

export interface ResultEntry {
  kind: 'result';
  call_id: string;
  text: string;
  images: StoredImage[];
  failed: boolean;
}

export type MessageEntry = UserEntry | AssistantEntry | ResultEntry;

/** How the entries before it are sent from now on. The latest one holds. Its numbers are positions of entries. */
export interface Checkpoint {
  kind: 'checkpoint';
  /** Stands in for all that precedes `keep_from`. */
  summary: string | null;
  keep_from: number;
  /** Earlier tool calls and results are cut short. */
  trim_before: number;
  /** Earlier images are left out. */
  images_from: number;
  /** The last resort: a limit on every text. */
  max_length: number | null;
}

export type Positioned<Entry> = Entry & { position: number };
