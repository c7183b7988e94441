import { expect, test } from 'vitest';
import { maskArguments, maskHeaders, maskUrl, secretsIn } from './redact';

test('headers', () => {
  const secret = [
    'Cookie',
    'X-API-Key',
    'apikey',
    'X-Auth-Token',
    'Proxy-Authorization',
    'Ocp-Apim-Subscription-Key',
  ];
  const open = ['X-Org', 'WWW-Authenticate', 'Mcp-Session-Id', 'X-Author', 'Keep-Alive'];
  const masked = maskHeaders([...secret, ...open].map((name) => [name, 'v']));
  expect(masked.filter(([, value]) => value === '***').map(([name]) => name)).toEqual(secret);
  expect(maskHeaders([['location', '/cb?code=abc&state=1']])[0][1]).toBe('/cb?code=***&state=1');
});

test('URLs', () => {
  expect(maskUrl('https://me:p@ss@h/a@b?key=1&keyword=2&access_token=3#x')).toBe(
    'https://***@h/a@b?key=***&keyword=2&access_token=***#x',
  );
});

test('arguments', () => {
  const words = [
    '--token',
    'a',
    '--api-key=b',
    '-e',
    'DB_PASSWORD=c',
    '--env=KEY=d',
    'Authorization: Bearer e',
    'pg://u:f@h/db',
    '--no-auth',
    '--port',
    '1',
  ];
  expect(maskArguments(words).join(' ')).toBe(
    '--token *** --api-key=*** -e DB_PASSWORD=*** --env=KEY=*** Authorization: Bearer *** pg://***@h/db --no-auth --port 1',
  );
});

test.each([
  ['--spring.datasource.password=a', '--spring.datasource.password=***'],
  ['-Dopenai.api.key=a', '-Dopenai.api.key=***'],
  ['--config={"apiKey":"a","city":"b"}', '--config={"apiKey":"***","city":"b"}'],
  ['auth_server.py:app', 'auth_server.py:app'],
  ['auth.example.com:8000/mcp', 'auth.example.com:8000/mcp'],
])('the argument %s', (word, masked) => {
  expect(maskArguments([word])).toEqual([masked]);
});

test("a session's cookie is a secret of its own, and a preference is none", () => {
  const cookies = [['Cookie', 'consent=required; uid=100234; session=0123456789abcdef']];
  const alone = secretsIn(new URL('http://h/'), cookies).filter((one) => !one.includes('uid'));
  expect(new Set(alone)).toEqual(new Set(['0123456789abcdef']));
});
