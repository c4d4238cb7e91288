import { toast } from 'sonner';
import { api } from '../../api/client.ts';
import type { Analytics } from '../../api/types.ts';
import { addCorrections, showFailure, undoCorrections } from './use-correct.ts';

type Answer = Analytics['questions'][number]['answers'][number];

const RULE = '/api/books/{id}/transactions/{transaction}/rule';

/** An answer is an ordinary correction. Remembering it also saves a rule, and Undo takes back both. */
export async function answerQuestion(id: string, { label, corrections }: Answer, remember: boolean): Promise<void> {
  const rules = remember
    ? corrections.map(({ transaction_ids: [transaction = ''] }) => ({ params: { id, transaction } }))
    : [];
  const ids = await addCorrections(id, corrections, async () => {
    for (const rule of rules) await api.post(RULE, rule);
  });
  const undo = async (): Promise<void> => {
    for (const rule of rules) await api.delete(RULE, rule);
    await undoCorrections(id, ids);
  };
  toast(`Answered: ${label.toLowerCase()}`, {
    id: 'correction',
    description: remember ? 'Saved as a rule for all Books.' : undefined,
    action: { label: 'Undo', onClick: () => undo().catch(showFailure) },
  });
}
