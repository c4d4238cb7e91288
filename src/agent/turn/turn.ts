import type { Situation } from '../context/situation.ts';
import type { TurnSandbox } from '../context/turn-sandbox.ts';
import type { History } from '../history/fit.ts';
import type { Transcript } from '../history/transcript.ts';
import type { Prefix } from '../prompt/prefix.ts';
import type { Reply } from '../reply/reply.ts';

export interface Turn {
  situation: Situation;
  prefix: Prefix;
  /** What the model reads. */
  transcript: Transcript;
  /** What people see. Saving it also saves the transcript. */
  reply: Reply;
  sandbox: TurnSandbox;
}

export function historyOf({ situation: { model }, transcript, prefix }: Turn): History {
  return { model, transcript, prefix };
}
