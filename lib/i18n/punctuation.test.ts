import { expect, test } from 'vitest';
import { asLabel } from './punctuation';

test.each([
  ['error', 'error: '],
  ['mistake:', 'mistake: '],
  ['错误', '错误：'],
  ['失误：', '失误：'],
  ['警告（客户端）', '警告（客户端）：'],
])('the label %s is followed as in "%s"', (label, expected) => {
  expect(asLabel(label)).toBe(expected);
});
