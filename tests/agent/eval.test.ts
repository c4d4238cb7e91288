import { expect, test } from 'vitest';
import { DEALS, isRight, playbookQuestions, portfolioQuestions, questionsAbout } from '../../eval/questions.ts';
import { sample } from '../support/samples.ts';

test('the samples give at least 30 questions, each with an answer', () => {
  const truths = Object.fromEntries(Object.keys(DEALS).map((name) => [name, sample(name).truth]));
  const ofBooks = Object.values(truths).flatMap((truth) => [...questionsAbout(truth), ...playbookQuestions(truth)]);
  const questions = [...ofBooks, ...portfolioQuestions(truths)];
  expect(questions.length).toBeGreaterThanOrEqual(30);
  expect(questions.filter(({ answer }) => answer === undefined || Number.isNaN(answer))).toEqual([]);
});

test.each([
  ['It is so.\nANSWER: $1,234.50', 1234.5, true],
  ['**ANSWER:** −$1,234.50.', -1234.5, true],
  ['ANSWER: 1234.51', 1234.5, false],
  ['ANSWER: 1234.50\nOr rather:\nANSWER: 9', 1234.5, false],
  ['ANSWER: 1234.50 or 99', 1234.5, false],
  ['It is 1234.50.', 1234.5, false],
  ['ANSWER:', 0, false],
  ['ANSWER: `2026-01`', '2026-01', true],
])('%j is graded against %j as %j', (reply, answer, right) => {
  expect(isRight(reply, { text: '', answer, tolerance: 0.005 })).toBe(right);
});
