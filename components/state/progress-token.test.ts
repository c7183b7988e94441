import { expect, test } from 'vitest';
import { renewProgressToken } from './progress-token';

const renew = (text: string) => renewProgressToken(text, () => 'new');
const request = (token: string) => `{"jsonrpc":"2.0", "id":1, "method":"tools/call", "params":{
  "arguments":{"progressToken":7,"price":2.50}, "_meta":{"progressToken" : ${token}}}}`;

test.each(['7', '0', '-1.5e3', '"a\\"b"'])('the token %s is renewed, and nothing else', (token) => {
  expect(renew(request(token))).toBe(request('"new"'));
});

test.each([
  '{"id":1,"method":"tools/call","params":{"arguments":{"progressToken":7}}}',
  '{"method":"notifications/progress","params":{"progressToken":7,"_meta":{"progressToken":7}}}',
  '{"id":1,"method":"tools/call","params":{"_meta":{"progressToken":7',
])('%s is left alone', (text) => {
  expect(renew(text)).toBe(text);
});
