import { expect, test } from 'vitest';
import { fetchModelNames } from '@/proxy/model/model-names';
import { englishLeftIn } from '../support/chinese';
import { defer } from '../support/connect';
import { serve } from '../support/http-servers';

const KEY = { value: 'sk-listed-0123456789', from: 'the page' };

async function listed(status: number, body: string, { api = 'chat-completions', key = KEY } = {}) {
  const seen = [];
  const { origin } = await serve(({ url, headers }, response) => {
    seen.push({ url, headers });
    response.writeHead(status, { location: '/elsewhere' }).end(body);
  }, defer);
  return { seen, ...(await fetchModelNames({ baseUrl: `${origin}/v1`, api }, key ?? undefined)) };
}

test.each([
  ['chat-completions', '/v1/models', { authorization: `Bearer ${KEY.value}` }],
  ['messages', '/v1/models?limit=1000', { 'x-api-key': KEY.value }],
])('%s: the names are sorted, and odd entries skipped', async (api, url, headers) => {
  const body = JSON.stringify({ data: [{ id: 'b' }, null, { id: 7 }, { id: 'a' }, { id: 'b' }] });
  expect(await listed(200, body, { api })).toMatchObject({
    names: ['a', 'b'],
    seen: [{ url, headers }],
  });
});

test.each([
  [401, `Bad key ${KEY.value}`, KEY, 'refused the key from the page'],
  [401, '', null, 'needs a key'],
  [404, 'Not found', KEY, 'no list of models'],
  [200, '<!doctype html>', KEY, 'no list of models'],
  [200, '{"object":"list","data":null}', KEY, 'lists no models'],
  [307, '', KEY, 'redirect is not followed'],
  [503, 'Busy', KEY, 'answered HTTP 503'],
])('HTTP %i with %j has a cause, and never quotes the key', async (status, body, key, cause) => {
  const { diagnosis, seen } = await listed(status, body, { key });
  expect(diagnosis.cause).toContain(cause);
  expect([diagnosis.cause, diagnosis.fix].flatMap((text) => englishLeftIn(text) ?? [])).toEqual([]);
  expect(JSON.stringify(diagnosis)).not.toContain(KEY.value);
  expect(seen).toHaveLength(1);
});

test('a connection that breaks has a cause', async () => {
  const { origin } = await serve((request) => request.socket.destroy(), defer);
  const { diagnosis } = await fetchModelNames({ baseUrl: origin, api: 'responses' }, undefined);
  expect(diagnosis.cause).toContain('broke off');
});
