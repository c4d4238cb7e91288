import type { MessageFacts } from '../facts/message-facts.ts';

export interface Attachment {
  name: string;
  bytes: Uint8Array;
  /** It is shown inside the text, as a logo or a pasted photo is. */
  embedded: boolean;
}

/** An email, whichever program saved it. */
export interface Message extends Omit<MessageFacts, 'attachments'> {
  attachments: Attachment[];
}
