import type { ApiReply } from '../../api/client.ts';
import { refresh } from '../../api/queries.ts';

export const LETTERS = '/api/books/{id}/letters';
export type Letter = ApiReply<'GET', typeof LETTERS>['letters'][number];

export const LETTER_NAMES: Record<Letter['kind'], string> = {
  request: 'Request',
  offer: 'Offer email',
  decline: 'Decline notice',
  receipt: 'Receipt',
};

export function isUnsent({ status }: Letter): boolean {
  return status === 'draft' || status === 'failed';
}

export function refreshLetters(): Promise<void> {
  return refresh(LETTERS, '/api/books/{id}/stips');
}
