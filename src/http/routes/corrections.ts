import { z } from 'zod';
import {
  addCorrections,
  addCorrectionsAsSeen,
  correctionRecordSchema,
  listCorrections,
  undoCorrection,
} from '../../books/corrections.ts';
import { loadBook } from '../../books/load-book.ts';
import { changePolicy } from '../../books/policy.ts';
import { previewRule, rulePreviewSchema } from '../../books/tagging/preview-rule.ts';
import { suggestTags, tagSuggestionsSchema } from '../../books/tagging/suggest-tags.ts';
import { notFound } from '../../platform/errors.ts';
import { type BookData, type Transaction, tagSchema, transactionSchema } from '../../underwriting/book-data.ts';
import { type Correction, correctionSchema } from '../../underwriting/corrections.ts';
import { policySchema, type SavedRule, savedRuleSchema } from '../../underwriting/policy.ts';
import { ruleFromTransaction } from '../../underwriting/saved-rules.ts';
import { type BookCall, bookOf } from '../book-of.ts';
import { validate } from '../read-input.ts';
import { route } from '../route.ts';

const seenCorrections = z.object({ seen: z.object({ corrections: z.array(z.string()) }).optional() });

export const correctionRoutes = [
  route({
    name: 'transactions.retag',
    method: 'PATCH',
    path: '/api/books/{id}/transactions/{transaction}',
    summary: 'Change one transaction’s tag or position',
    access: 'underwriter',
    scope: 'books',
    body: z
      .object({ tag: tagSchema.optional(), position_id: z.string().nullable().optional() })
      .refine(
        ({ tag, position_id }) => tag !== undefined || position_id !== undefined,
        'Send a tag, a position_id or both',
      ),
    reply: transactionSchema,
    current: currentTags,
    async handle(call) {
      const { platform, actor, params, body } = call;
      const book = await bookOf(call);
      const transaction_ids = [transactionIn((await loadBook(platform, book)).data, params.transaction).id];
      const retag: Correction[] = body.tag ? [{ type: 'retag', transaction_ids, tag: body.tag }] : [];
      const assign: Correction[] =
        body.position_id === undefined
          ? []
          : [{ type: 'assign_position', transaction_ids, position_id: body.position_id }];
      // Leaving a position resets the tag, so the new tag comes after it.
      await addCorrections(platform, actor, book, body.position_id ? [...retag, ...assign] : [...assign, ...retag]);
      return transactionIn((await loadBook(platform, await bookOf(call))).data, params.transaction);
    },
  }),
  route({
    name: 'transactions.save_rule',
    method: 'POST',
    path: '/api/books/{id}/transactions/{transaction}/rule',
    summary: 'Save a transaction’s tag as a rule for its counterparty, in all of the organisation’s Books',
    access: 'underwriter',
    scope: 'books',
    reply: savedRuleSchema,
    current: currentTags,
    async handle(call) {
      const rule = ruleOf((await loadBook(call.platform, await bookOf(call))).data, call.params.transaction);
      await changePolicy(call.platform, call.actor.organisationId, (policy) =>
        validate(policySchema, { ...policy, rules: [...policy.rules, rule] }),
      );
      call.audit({ before: { rules: [] }, after: { rules: [rule] } });
      return rule;
    },
  }),
  route({
    name: 'transactions.forget_rule',
    method: 'DELETE',
    path: '/api/books/{id}/transactions/{transaction}/rule',
    summary: 'Remove the rule that was last saved from a transaction’s tag',
    access: 'underwriter',
    scope: 'books',
    async handle(call) {
      const { match, text, direction, tag } = ruleOf(
        (await loadBook(call.platform, await bookOf(call))).data,
        call.params.transaction,
      );
      await changePolicy(call.platform, call.actor.organisationId, (policy) => {
        const index = policy.rules.findLastIndex(
          (rule) => rule.match === match && rule.text === text && rule.direction === direction && rule.tag === tag,
        );
        if (index < 0) throw notFound('rule');
        call.audit({ before: { rules: [policy.rules[index]] }, after: { rules: [] } });
        return { ...policy, rules: policy.rules.toSpliced(index, 1) };
      });
    },
  }),
  route({
    name: 'policy.preview_rule',
    method: 'POST',
    path: '/api/policy/rule-preview',
    summary: 'The rows that a rule matches in the latest Books. Nothing is stored',
    access: 'underwriter',
    scope: 'books',
    body: savedRuleSchema,
    reply: rulePreviewSchema,
    audit: false,
    handle: ({ platform, actor, body }) => previewRule(platform, actor.organisationId, body),
  }),
  route({
    name: 'transactions.suggest_tags',
    method: 'POST',
    path: '/api/books/{id}/tag-suggestions',
    summary:
      'Ask the connected model for better tags for the doubtful rows. Nothing changes until one is sent as a correction',
    access: 'underwriter',
    scope: 'books',
    reply: tagSuggestionsSchema,
    handle: async (call) => suggestTags(call.platform, await bookOf(call)),
  }),
  route({
    name: 'corrections.list',
    method: 'GET',
    path: '/api/books/{id}/corrections',
    summary: 'Who changed what and when, newest first',
    access: 'viewer',
    scope: 'books',
    reply: z.object({ corrections: z.array(correctionRecordSchema) }),
    handle: async (call) => ({ corrections: await listCorrections(call.platform, await bookOf(call)) }),
  }),
  route({
    name: 'corrections.add',
    method: 'POST',
    path: '/api/books/{id}/corrections',
    summary: 'Correct a Book. All of the corrections are stored, or none',
    access: 'underwriter',
    scope: 'books',
    body: z.object({ corrections: z.array(correctionSchema).min(1).max(100) }),
    reply: z.object({ ids: z.array(z.string()) }),
    checksSeen: true,
    async handle(call) {
      const { platform, actor, body } = call;
      const { seen } = validate(seenCorrections, { seen: call.seen });
      return {
        ids: await addCorrectionsAsSeen(platform, actor, await bookOf(call), body.corrections, seen?.corrections),
      };
    },
  }),
  route({
    name: 'corrections.undo',
    method: 'DELETE',
    path: '/api/books/{id}/corrections/{correction}',
    summary: 'Undo a correction',
    access: 'underwriter',
    scope: 'books',
    handle: async (call) => undoCorrection(call.platform, call.actor, await bookOf(call), call.params.correction),
  }),
] as const;

async function currentTags(
  call: BookCall & { params: { transaction: string } },
): Promise<Pick<Transaction, 'tag' | 'position_id'>> {
  const { data } = await loadBook(call.platform, await bookOf(call));
  const { tag, position_id } = transactionIn(data, call.params.transaction);
  return { tag, position_id };
}

function ruleOf(data: BookData, transactionId: string): SavedRule {
  const transaction = transactionIn(data, transactionId);
  const position = data.parsed.positions.find(({ id }) => id === transaction.position_id) ?? null;
  return validate(savedRuleSchema, ruleFromTransaction(transaction, position));
}

function transactionIn({ parsed }: BookData, id: string): Transaction {
  const transaction = parsed.transactions.find((each) => each.id === id);
  if (!transaction) throw notFound('transaction');
  return transaction;
}
