import { expect, test } from 'vitest';
import { lacksStructuredContent, SAMPLE_ERROR, SAMPLE_RESULT } from './bodies';

test.each([
  [SAMPLE_RESULT, true],
  [SAMPLE_ERROR, false],
  ['{"result":{"content":[],"structuredContent":{}}}', false],
  ['{"result":{"content":[],"isError":true}}', false],
  ['{"result":{"tools":[]}}', false],
  ['{"result":', false],
])('%j lacks structured content: %s', (body, expected) => {
  expect(lacksStructuredContent(body)).toBe(expected);
});
