import { expect, test } from 'vitest';
import { factsOf } from '../support/drawing.ts';
import { APPLICATIONS, CREDIT_REPORTS } from './form-shapes.ts';

const inCents = (fields) =>
  Object.fromEntries(
    Object.entries(fields).map(([key, value]) => [key, typeof value === 'number' ? 100 * value : value]),
  );

test.each(Object.entries(APPLICATIONS))('an application with %s', async (_, [print, fields]) => {
  const { applications, status } = await factsOf(print());
  expect(applications.map((each) => each.fields)).toMatchObject([inCents(fields)]);
  expect(status).toBe(fields.amount_requested === null ? 'needs_review' : 'read');
});

test.each(Object.entries(CREDIT_REPORTS))('a credit report with %s', async (_, [print, scores]) => {
  const { credit_reports, status } = await factsOf(print());
  expect(credit_reports.map(({ subject, fields }) => [subject, fields.score])).toEqual(scores);
  expect(status).toBe(scores[0][1] === null ? 'needs_review' : 'read');
});
