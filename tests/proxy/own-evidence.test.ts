import { afterAll, beforeAll, expect, test } from 'vitest';
import { localizedEvidence } from '@/lib/diagnosis';
import { localize, setTranslator } from '@/lib/i18n/text';
import { localizedDetail } from '@/lib/problems/problem';
import { localizedRpcError } from '@/lib/protocol/message';
import { viewUncaughtError } from '@/lib/rules/apps/view-uncaught-error';
import { diagnosisSchema } from '@/lib/trace/format';
import { findCorruptedResponse } from '@/proxy/diagnosis/corrupted-response';
import { withFirstFailure } from '@/proxy/diagnosis/handshake';
import { chineseTranslator } from '../support/chinese';

/** A server may write this, and it also fits one of our messages. */
const FOREIGN = 'id is required.';

beforeAll(() => setTranslator(chineseTranslator()));
afterAll(() => setTranslator(undefined));

test('only our own lines of evidence are translated, also when read from a trace', () => {
  const first = { cause: 'The server exited with code 1.', evidence: [FOREIGN], fix: '' };
  const later = findCorruptedResponse('hi{"jsonrpc":"2.0","id":1,"result":{}}').diagnosis;
  expect(localizedEvidence(diagnosisSchema.parse(withFirstFailure(first, later)))).toEqual([
    FOREIGN,
    'stdout 上的多余输出破坏了响应：两者在同一行。',
    '响应之前的内容："hi"',
  ]);
});

test("a view's error and a server's reason stay as they were written", () => {
  expect(localize(FOREIGN)).not.toBe(FOREIGN);
  expect(localizedDetail({ rule: viewUncaughtError, detail: FOREIGN })).toBe(FOREIGN);
  expect(localizedRpcError({ message: FOREIGN, code: 1 })).toBe(`${FOREIGN}（错误码 1）`);
  expect(localize(`"skill://a/b" could not be read: ${FOREIGN}`)).toBe(
    `无法读取 "skill://a/b"：${FOREIGN}`,
  );
});
