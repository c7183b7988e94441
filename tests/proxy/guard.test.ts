import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { join, relative } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { BRIDGE_PATH, credentialFor, EXPORT_PATH, UPLOAD_PATH } from '@/lib/bridge/address';
import { OPERATIONS } from '@/lib/bridge/contract';
import { listen } from '@/proxy/http/listen';
import { mutated } from '../support/mutated';
import { openBridge } from '../support/bridge';
import { startCli } from '../support/cli';
import { defer } from '../support/connect';
import { ROOT } from '../support/paths';

const PAGE_FILES = readdirSync(join(ROOT, 'out'), { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map(
    (entry) =>
      `/${relative(join(ROOT, 'out'), join(entry.parentPath, entry.name)).replaceAll('\\', '/')}`,
  );
const OTHER_PATHS = [
  BRIDGE_PATH,
  `${BRIDGE_PATH}?x`,
  UPLOAD_PATH,
  `${UPLOAD_PATH}?name=a.jsonl`,
  EXPORT_PATH,
  `${EXPORT_PATH}?connection=a`,
  '/api/anything',
  '/../package.json',
  '/%2e%2e/package.json',
  '/%',
  '//',
];
const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'DELETE', 'OPTIONS'];
const UPGRADE = {
  connection: 'Upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': '13',
  'sec-websocket-key': 'AAAAAAAAAAAAAAAAAAAAAA==',
};

const cleanUps: (() => unknown)[] = [];
let inspector: Awaited<ReturnType<typeof startCli>>;
beforeAll(async () => {
  inspector = await startCli(['--port', '0', '--demo'], (cleanUp) => cleanUps.unshift(cleanUp));
});
afterAll(async () => {
  for (const cleanUp of cleanUps) await cleanUp();
});

function ask(path: string, headers = {}, { method = 'GET', port = inspector.port } = {}) {
  return new Promise<{ status?: number; headers: object; body: string }>((resolve, reject) => {
    request({ host: '127.0.0.1', port, path, method, headers, agent: false })
      .on(
        'upgrade',
        (response, socket) => (
          socket.destroy(),
          resolve({ status: 101, headers: response.headers, body: '' })
        ),
      )
      .on('response', async (response) =>
        resolve({
          status: response.statusCode,
          headers: response.headers,
          body: (await response.toArray()).join(''),
        }),
      )
      .on('error', reject)
      .end();
  });
}
const statusOf = async (...args: Parameters<typeof ask>) => (await ask(...args)).status;
const bearer = (token = inspector.token) => ({ authorization: `Bearer ${credentialFor(token)}` });
const withToken = (token = inspector.token) => ({
  ...UPGRADE,
  'sec-websocket-protocol': credentialFor(token),
});

describe('every route', () => {
  test('is a file of the page, which holds no token and sets no cookie, or needs the token', async () => {
    for (const path of ['/', ...PAGE_FILES]) {
      const { status, body, headers } = await ask(path);
      expect(status, path).toBe(200);
      expect(body).not.toContain(inspector.token);
      expect(headers).not.toHaveProperty('set-cookie');
      expect(await statusOf(path, {}, { method: 'POST' })).toBe(401);
      expect(await statusOf(path, UPGRADE)).toBe(401);
    }
    for (const path of OTHER_PATHS.filter((other) => other !== '//')) {
      for (const method of METHODS)
        expect(await statusOf(path, {}, { method }), `${method} ${path}`).toBe(401);
      expect(await statusOf(path, UPGRADE)).toBe(401);
    }
  });

  test('refuses a foreign Host or Origin, even with the token', async () => {
    const foreign = [
      { host: 'evil.example' },
      { host: `localhost.evil.example:${inspector.port}` },
      { host: `evil.example@localhost:${inspector.port}` },
      { origin: 'http://evil.example' },
      { origin: 'null' },
      { origin: 'http://127.0.0.1:1' },
    ];
    for (const path of ['/', ...PAGE_FILES, ...OTHER_PATHS]) {
      for (const headers of foreign) {
        for (const method of ['GET', 'POST'])
          expect(await statusOf(path, { ...headers, ...bearer() }, { method })).toBe(403);
        expect(await statusOf(path, { ...headers, ...withToken() })).toBe(403);
      }
    }
  });

  test('forbids framing, foreign scripts and remote images', async () => {
    for (const path of ['/', ...OTHER_PATHS]) {
      const policy = (await ask(path)).headers['content-security-policy'];
      expect(policy).toMatch(/^default-src 'none'; script-src 'self'( 'sha256-[^']+')+;/);
      expect(policy).toContain("img-src 'self' data:;");
      expect(policy).toContain("frame-ancestors 'none'");
    }
  });
});

test.each([UPLOAD_PATH, EXPORT_PATH])('%s takes only a POST with the token', async (path) => {
  expect(await statusOf(path, bearer('wrong'), { method: 'POST' })).toBe(401);
  for (const method of METHODS)
    expect(await statusOf(path, bearer(), { method })).toBe(method === 'POST' ? 400 : 404);
  expect(await statusOf(path, withToken())).toBe(404);
});

describe('the socket', () => {
  test('opens with the token, and with no other', async () => {
    expect(await statusOf(BRIDGE_PATH, withToken())).toBe(101);
    for (const wrong of ['', 'x', inspector.token.slice(1), `${inspector.token}0`])
      expect(await statusOf(BRIDGE_PATH, withToken(wrong))).toBe(401);
    expect(await statusOf(`${BRIDGE_PATH}?token=${inspector.token}`, UPGRADE)).toBe(401);
  });

  test.each(['localhost:9001', '127.0.0.1:9001', '[::1]:9001', 'LOCALHOST'])(
    'opens through a tunnel, as %s',
    async (host) => {
      expect(
        await statusOf(BRIDGE_PATH, {
          ...withToken(),
          host,
          origin: `http://${host.toLowerCase()}`,
        }),
      ).toBe(101);
    },
  );

  test('refuses garbage, and the proxy lives on', async () => {
    const { socket, ask } = await openBridge(inspector, defer);
    // An operation that needs no input accepts any object.
    const operations = Object.keys(OPERATIONS).filter(
      (name) => !OPERATIONS[name].safeParse({}).success,
    );
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...operations), fc.jsonValue(), async (operation, input) => {
        expect(await ask(operation, input)).toMatchObject({ type: 'refusal' });
      }),
    );
    socket.send('{"id":1,"operation":"constructor"}');
    expect((await once(socket, 'close'))[0]).toBe(1008);
    expect(await statusOf('/', { range: 'bytes=9-1' })).toBe(200);
  });

  test('is closed on bytes that are no message, and another page goes on', async () => {
    const other = await openBridge(inspector, defer);
    const garbage = fc.oneof(fc.uint8Array(), fc.json(), mutated('{"id":1,"input":{}}'));
    await fc.assert(
      fc.asyncProperty(garbage, async (bytes) => {
        const { socket } = await openBridge(inspector, defer);
        socket.send(bytes);
        expect((await once(socket, 'close'))[0]).toBe(1008);
      }),
      { numRuns: 50 },
    );
    expect(await other.ask('savedServers')).toMatchObject({ type: 'reply' });
  });
});

test('--no-token still checks Host and Origin', async () => {
  const { port, link } = await startCli(['--port', '0', '--no-token'], defer);
  expect(link).toBe(`http://localhost:${port}/`);
  expect(await statusOf(BRIDGE_PATH, UPGRADE, { port })).toBe(101);
  expect(await statusOf(BRIDGE_PATH, { ...UPGRADE, origin: 'http://evil.example' }, { port })).toBe(
    403,
  );
  expect(await statusOf(BRIDGE_PATH, { ...UPGRADE, host: 'evil.example' }, { port })).toBe(403);
  for (const path of [UPLOAD_PATH, EXPORT_PATH])
    expect(await statusOf(path, { origin: 'http://evil.example' }, { port, method: 'POST' })).toBe(
      403,
    );
});

test('it listens on loopback only', async () => {
  const { servers } = await listen(0, undefined, () => undefined);
  const addresses = servers.map((server) => server.address().address);
  for (const server of servers) server.close();
  expect(addresses.filter((address) => address !== '::1')).toEqual(['127.0.0.1']);
});
