import { expect, test } from 'vitest';
import { recorded } from '@/tests/support/recorded';
import { returning } from '@/tests/support/rule-events';

test.each([
  ['2026-01-12T15:00:58.123456', 'Add the time zone'],
  ['yesterday', 'Change what the server returns'],
])('the fix for the date-time %s begins "%s"', (at, fix) => {
  const schema = { type: 'object', properties: { at: { type: 'string', format: 'date-time' } } };
  const { problems } = recorded(returning({ structuredContent: { at } }, schema)).history;
  expect(problems.ofRule('output-schema-mismatch')).toMatchObject([
    { fix: expect.stringContaining(fix) },
  ]);
});
