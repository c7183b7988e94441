import { copyFileSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Credentials } from '@/proxy/store/credentials';
import { fingerprintDetector } from '@/proxy/store/fingerprints';
import { MACHINE, protectedServer } from '../support/authorization-server';
import { connect, defer, textOf } from '../support/connect';
import { legacyHandler, serve, unusedPort } from '../support/http-servers';
import { ROOT, scratchFolder } from '../support/paths';

const REDIRECT = 'http://localhost:6274/oauth/callback';

/** Does what the user and their browser would. */
async function signIn({ connection }, redirect = REDIRECT) {
  const { authorizer } = connection;
  await authorizer.signIn(redirect);
  if (!authorizer.state.signInUrl) return;
  const back = (await fetch(authorizer.state.signInUrl)).headers.get('link');
  if (await authorizer.finishSignIn(new URL(back).searchParams))
    await connection.resumeAuthorized();
}

async function signedIn(options = {}, spec = {}) {
  const server = await protectedServer(defer, options);
  const client = await connect([server.url], spec);
  await signIn(client);
  await client.listed();
  return { server, client, authorization: () => client.connection.state.authorization };
}

function expectNoSecret({ secrets }, { traceText, connection }) {
  const shown = traceText() + JSON.stringify({ ...connection.state, spec: undefined });
  expect(secrets.filter((secret) => shown.includes(secret))).toEqual([]);
}

test('a 401 asks for a sign-in, and starts none', async () => {
  const server = await protectedServer(defer);
  expect((await connect([server.url])).state).toMatchObject({
    status: 'Failed',
    authorization: { needed: true, neededScope: 'read', steps: [] },
  });
  expect(
    (await connect([server.url], { headers: { authorization: 'Bearer mine' } })).state.authorization
      .needed,
  ).toBe(false);
  expect(server.authorizationRequests).toEqual([]);
});

test('a sign-in finds the metadata where the 401 says and at an issuer with a path, and shows each attempt', async () => {
  const { server, client, authorization } = await signedIn({}, { headers: { 'X-Org': '4' } });
  expect(textOf(await client.call('add', { a: 1, b: 2 }))).toBe('3');
  expect(
    authorization().steps.map(({ title, ok, summary }) => [
      title,
      ok,
      /\d(\/\S+)/.exec(summary)?.[1],
    ]),
  ).toEqual(
    [
      ['Protected-resource metadata', true, '/about'],
      ['Authorization server metadata', false, '/.well-known/oauth-authorization-server/tenant'],
      ['Authorization server metadata', false, '/.well-known/openid-configuration/tenant'],
      ['Authorization server metadata', true, '/tenant/.well-known/openid-configuration'],
      ['Client registration', true, '/tenant/registration'],
      ['Authorization request', true, '/tenant/authorization'],
      ['Callback', true, undefined],
      ['Token request', true, '/tenant/token'],
    ].map(([title, ok, path]) => [title, ok, path && expect.stringContaining(path)]),
  );
  expect(authorization().token).toMatchObject({
    issuer: server.issuer,
    scope: 'read',
    canRefresh: true,
    claims: '{"sub":"小明","scope":"read"}',
  });
  expect(server.authorizationRequests.filter(({ headers }) => 'x-org' in headers)).toEqual([]);
  expectNoSecret(server, client);
});

test('credentials are private, and serve the next start and no other server', async () => {
  const { server, client } = await signedIn({ handler: legacyHandler() });
  const file = join(client.home, 'credentials.json');
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(Object.keys(JSON.parse(readFileSync(file, 'utf8')).servers[server.url].issuers)).toEqual([
    server.issuer,
  ]);
  expect((await connect([server.url], {}, client.home)).state.status).toBe('Connected');
  expect(
    (await connect([(await protectedServer(defer)).url], {}, client.home)).state.authorization
      .token,
  ).toBeUndefined();
});

test('a version 1 file of credentials opens whole', () => {
  const home = scratchFolder(defer);
  const released = join(ROOT, 'tests', 'formats', 'credentials-v1.json');
  copyFileSync(released, join(home, 'credentials.json'));
  const [[url, { issuer, issuers }]] = Object.entries(
    JSON.parse(readFileSync(released, 'utf8')).servers,
  );
  expect(new Credentials(home, url).current()).toEqual({ issuer, ...issuers[issuer] });
});

test('an expired token is renewed once for all the requests that it failed', async () => {
  const { server, client } = await signedIn();
  server.accessTokens.clear();
  const sums = await Promise.all([1, 2, 3].map((a) => client.call('add', { a, b: 0 })));
  expect(sums.map(textOf)).toEqual(['1', '2', '3']);
  expect(server.grants).toEqual(['authorization_code', 'refresh_token']);
  expect(
    client
      .rows()
      .filter(({ method }) => method === 'tools/call')
      .map(({ status }) => status)
      .sort(),
  ).toEqual(['failed', 'failed', 'failed', 'ok', 'ok', 'ok']);
  expectNoSecret(server, client);
});

test('two inspectors that share a token renew it once between them', async () => {
  const { server, client } = await signedIn();
  const other = await connect([server.url], {}, client.home);
  await other.listed();
  server.accessTokens.clear();
  const sums = await Promise.all([client, other].map(({ call }, a) => call('add', { a, b: 1 })));
  expect(sums.map(textOf)).toEqual(['1', '2']);
  expect(server.grants).toEqual(['authorization_code', 'refresh_token']);
  expect(readdirSync(client.home)).toEqual(['credentials.json', 'fingerprints.jsonl']);
});

test('a refused refresh asks for a new sign-in', async () => {
  const { server, client, authorization } = await signedIn();
  for (const store of [server.accessTokens, server.refreshTokens]) store.clear();
  expect((await client.call('add')).diagnosis?.cause).toContain('HTTP 401');
  expect(authorization()).toMatchObject({
    needed: true,
    token: { canRefresh: false },
    signInUrl: undefined,
    failure: { cause: expect.stringContaining('Token refresh') },
  });
  expectNoSecret(server, client);
  await signIn(client);
  expect(textOf(await client.call('add', { a: 1, b: 1 }))).toBe('2');
});

test('a refused refresh leaves a good access token in use', async () => {
  const { server, client } = await signedIn();
  server.refreshTokens.clear();
  expect(await client.connection.authorizer.renew()).toBe(false);
  expect(textOf(await client.call('add', { a: 1, b: 1 }))).toBe('2');
  await client.connection.authorizer.signOut();
  expect(server.accessTokens.size).toBe(0);
});

test.each([
  ['the same client', {}],
  ['another client', MACHINE],
])(
  'a token is renewed while a sign-in of %s waits, which can still be finished',
  async (_, oauth) => {
    const { server, client, authorization } = await signedIn();
    const { connection } = client;
    connection.configure({ oauth });
    await connection.authorizer.signIn(REDIRECT);
    server.accessTokens.clear();
    expect(textOf(await client.call('add', { a: 1, b: 1 }))).toBe('2');
    const back = (await fetch(authorization().signInUrl)).headers.get('link');
    expect(await connection.authorizer.finishSignIn(new URL(back).searchParams)).toBe(true);
    expect(server.grants).toEqual(['authorization_code', 'refresh_token', 'authorization_code']);
    expect(authorization().steps.at(-1)).toMatchObject({ title: 'Token request', ok: true });
  },
);

test('a client ID that was taken out again is not used', async () => {
  const { client, authorization } = await signedIn({}, { oauth: { clientId: 'typo' } });
  expect(authorization().failure?.cause).toContain('Token request');
  client.connection.configure({ oauth: {} });
  await signIn(client);
  expect(authorization()).toMatchObject({ failure: undefined, token: { scope: 'read' } });
});

test('a sign-in without the entered client costs no token until it is finished', async () => {
  const { client, authorization } = await signedIn({}, { oauth: MACHINE });
  client.connection.configure({ oauth: {} });
  await client.connection.authorizer.signIn(REDIRECT);
  expect(textOf(await client.call('add', { a: 1, b: 1 }))).toBe('2');
  await signIn(client);
  expect([await client.connection.authorizer.renew(), authorization().failure]).toEqual([
    true,
    undefined,
  ]);
});

test('a slip in the entered ID costs no refresh token, and hinders no revocation', async () => {
  const { server, client, authorization } = await signedIn({}, { oauth: MACHINE });
  const { connection } = client;
  connection.configure({ oauth: { ...MACHINE, clientId: 'machin' } });
  expect(await connection.authorizer.renew()).toBe(false);
  expect(authorization()).toMatchObject({
    token: { canRefresh: true },
    failure: { fix: expect.stringContaining('belongs to the client machine.') },
  });
  await connection.authorizer.signOut();
  expect([server.accessTokens.size, server.refreshTokens.size]).toEqual([0, 0]);
});

test('a sign-in that is given up binds the entered client all the same', async () => {
  const { server, client, authorization } = await signedIn();
  client.connection.configure({ oauth: MACHINE });
  await client.connection.authorizer.signIn(REDIRECT);
  const other = await protectedServer(defer);
  server.faults.resource = { authorization_servers: [other.issuer] };
  await signIn(client);
  expect(authorization().failure?.fix).toContain(`was used with ${server.issuer}`);
  expect(other.authorizationRequests.filter(({ method }) => method === 'POST')).toEqual([]);
});

test('a metadata document comes before a client that was registered earlier', async () => {
  const metadata = { client_id_metadata_document_supported: true };
  const { client, authorization } = await signedIn({ faults: { metadata } });
  const clientMetadataUrl = 'https://example.com/client.json';
  client.connection.configure({ oauth: { clientMetadataUrl } });
  await client.connection.authorizer.signIn(REDIRECT);
  expect(new URL(authorization().signInUrl).searchParams.get('client_id')).toBe(clientMetadataUrl);
});

test('client credentials are renewed with the scope that they stepped up to', async () => {
  const oauth = { grant: 'client_credentials', scope: 'read', ...MACHINE };
  const { server, client } = await signedIn({ faults: { callsNeedWrite: true } }, { oauth });
  await client.call('add', { a: 1, b: 1 });
  await signIn(client);
  server.accessTokens.clear();
  expect(textOf(await client.call('add', { a: 1, b: 1 }))).toBe('2');
});

test('no callback is taken once signing out has begun', async () => {
  const { client, authorization } = await signedIn();
  const { authorizer } = client.connection;
  await authorizer.signIn(REDIRECT);
  const state = new URL(authorization().signInUrl).searchParams.get('state');
  const signingOut = authorizer.signOut();
  expect(authorizer.expectsCallback(state)).toBe(false);
  await signingOut;
});

test('tokens are deleted before a revocation that hangs, and are still known to an export', async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const { server, client } = await signedIn({ faults: { beforeRevoking: () => held } });
  const [token] = server.accessTokens.keys();
  const signingOut = client.connection.authorizer.signOut();
  for (const name of ['credentials.json', 'fingerprints.jsonl'])
    expect(readFileSync(join(client.home, name), 'utf8')).not.toContain(token);
  expect(fingerprintDetector(client.home)(`saw ${token}.`)).toMatchObject([{ value: token }]);
  release();
  await signingOut;
  expect(server.accessTokens.size).toBe(0);
});

test('a sign-in that is cancelled as it starts is no failure, and another can follow', async () => {
  const client = await connect([(await protectedServer(defer)).url]);
  const { authorizer } = client.connection;
  const starting = authorizer.signIn(REDIRECT);
  authorizer.cancelSignIn();
  await starting;
  expect(authorizer.state).toMatchObject({
    isSigningIn: false,
    signInUrl: undefined,
    failure: undefined,
  });
  await signIn(client);
  expect(authorizer.state).toMatchObject({ isSigningIn: false, token: { scope: 'read' } });
});

test('another address starts with nothing of the last', async () => {
  const { client, authorization } = await signedIn({ faults: { refusesGrants: true } });
  const { connection } = client;
  const { origin } = await serve(legacyHandler(), defer);
  await connection.restart({
    ...connection.state.spec,
    target: { kind: 'url', url: `${origin}/mcp` },
  });
  expect(authorization()).toMatchObject({ failure: undefined, steps: [], neededScope: undefined });
});

test('a typed scope replaces the one before', async () => {
  const { client, authorization } = await signedIn({}, { oauth: { scope: 'admin' } });
  expect(authorization().token?.scope).toBe('admin read');
  client.connection.configure({ oauth: { scope: 'read' } });
  await signIn(client);
  expect(authorization().token?.scope).toBe('read');
});

test('stepping up keeps the earlier scopes, and repeats no call', async () => {
  const { client, authorization } = await signedIn({ faults: { callsNeedWrite: true } });
  expect((await client.call('add', { a: 1, b: 1 })).diagnosis?.cause).toContain('lacks a scope');
  expect(authorization()).toMatchObject({ needed: true, neededScope: 'write' });
  await signIn(client);
  expect(authorization()).toMatchObject({ needed: false, token: { scope: 'read write' } });
  expect(client.rows().filter(({ method }) => method === 'tools/call')).toHaveLength(1);
  expect(textOf(await client.call('add', { a: 1, b: 1 }))).toBe('2');
});

test('a client is registered once for each redirect address', async () => {
  const { server, client } = await signedIn();
  await signIn(client);
  await signIn(client, 'http://localhost:6275/oauth/callback');
  expect(
    server.authorizationRequests.filter(({ url }) => url.endsWith('/registration')),
  ).toHaveLength(2);
});

test('client credentials need no user, and their secret is not copied to the store', async () => {
  const server = await protectedServer(defer);
  const client = await connect([server.url], {
    oauth: { grant: 'client_credentials', ...MACHINE },
  });
  expect([client.state.status, server.grants]).toEqual(['Connected', ['client_credentials']]);
  expect(readFileSync(join(client.home, 'credentials.json'), 'utf8')).not.toContain(
    MACHINE.clientSecret,
  );
  expectNoSecret(server, client);
});

test("a preregistered client's secret goes to no second issuer", async () => {
  const { server, client, authorization } = await signedIn({}, { oauth: MACHINE });
  expect(client.connection.state.status).toBe('Connected');
  const other = await protectedServer(defer);
  server.faults.resource = { authorization_servers: [other.issuer] };
  await signIn(client);
  expect(authorization().failure?.fix).toContain(`was used with ${server.issuer}`);
  expect(other.authorizationRequests.filter(({ method }) => method === 'POST')).toEqual([]);
});

test('a call that is cancelled during a renewal is not sent again', async () => {
  const { server, client } = await signedIn({ handler: legacyHandler() });
  const cancellation = new AbortController();
  client.connection.on(
    'change',
    () => client.connection.state.authorization.busy && cancellation.abort(),
  );
  server.accessTokens.clear();
  await client.call('add', { a: 1, b: 1 }, { signal: cancellation.signal });
  expect(textOf(await client.call('place'))).toBeDefined();
  expect(
    client
      .rows()
      .filter(({ name }) => name === 'add')
      .map(({ status }) => status),
  ).toEqual(['cancelled']);
});

test("signing out revokes at the issuer's own endpoint, and forgets", async () => {
  const other = await serve((_, response) => response.end(), defer);
  const { server, client, authorization } = await signedIn({
    faults: { resource: { revocation_endpoint: other.origin } },
  });
  await client.connection.authorizer.signOut();
  expect([server.accessTokens.size, server.refreshTokens.size, authorization().token]).toEqual([
    0,
    0,
    undefined,
  ]);
  expect(JSON.parse(readFileSync(join(client.home, 'credentials.json'), 'utf8')).servers).toEqual(
    {},
  );
  expectNoSecret(server, client);

  await client.connection.authorizer.signIn('http://localhost:1/oauth/callback');
  expect(authorization()).toMatchObject({ failure: undefined, signInUrl: expect.any(String) });
});

describe('a failure names its step, and what to change', () => {
  test.each([
    [{ noMetadata: true }, 'Protected-resource metadata', '/.well-known/oauth-protected-resource'],
    [
      { resource: { resource: 'http://localhost:1/other' } },
      'Protected-resource metadata',
      'Set "resource"',
    ],
    [
      { metadata: { issuer: 'http://localhost:1' } },
      'Authorization server metadata',
      'must be identical',
    ],
    [
      { metadata: { token_endpoint: undefined } },
      'Authorization server metadata',
      '"token_endpoint"',
    ],
    [
      { metadata: { code_challenge_methods_supported: ['plain'] } },
      'Authorization server metadata',
      'S256',
    ],
    [
      { metadata: { code_challenge_methods_supported: undefined } },
      'Authorization server metadata',
      'S256',
    ],
    [
      { metadata: { registration_endpoint: undefined } },
      'Client registration',
      'register a client yourself',
    ],
    [
      { metadata: { authorization_endpoint: 'javascript:alert(1)' } },
      'Authorization request',
      'an https address',
    ],
    [
      { metadata: { authorization_endpoint: 'file:///C:/Windows/calc.exe' } },
      'Authorization request',
      'an https address',
    ],
    [{ callback: { iss: 'http://localhost:1' } }, 'Callback', 'must be identical'],
    [{ callback: { code: '', error: 'access_denied' } }, 'Callback', 'grant access'],
    [{ refusesGrants: true }, 'Token request', 'token endpoint accepts'],
  ])('%j', async (faults, step, fix) => {
    const { server, client, authorization } = await signedIn({ faults });
    expect(authorization()).toMatchObject({
      token: undefined,
      signInUrl: undefined,
      failure: { cause: expect.stringContaining(step), fix: expect.stringContaining(fix) },
    });
    expect(server.grants).toHaveLength(faults.refusesGrants ? 1 : 0);
    expectNoSecret(server, client);
  });

  test('a callback with the wrong state is not taken', async () => {
    const server = await protectedServer(defer, { faults: { callback: { state: 'forged' } } });
    await expect(signIn(await connect([server.url]))).rejects.toThrow('No sign-in is waiting');
    expect(server.grants).toEqual([]);
  });
});

describe('an identity provider that refuses the resource parameter', () => {
  const faults = { refusesResource: true };
  const REFUSED = {
    cause: expect.stringContaining('refuses the "resource" parameter'),
    evidence: expect.arrayContaining([expect.stringContaining('AADSTS901002')]),
    fix: expect.stringContaining('--omit-resource'),
  };

  test('is named, and works without it, also when a later start renews the token', async () => {
    const { server, client, authorization } = await signedIn({ faults });
    expect(authorization().failure).toMatchObject(REFUSED);
    client.connection.configure({ oauth: { omitResource: true } });
    await signIn(client);
    await client.listed();
    server.accessTokens.clear();
    expect((await connect([server.url], {}, client.home)).state.status).toBe('Connected');
    expect(server.grants).toEqual(['authorization_code', 'refresh_token']);
  });

  test('is named for client credentials too', async () => {
    const { url } = await protectedServer(defer, { faults });
    const oauth = { grant: 'client_credentials', ...MACHINE };
    expect((await connect([url], { oauth })).state.diagnosis).toMatchObject(REFUSED);
    const fixed = await connect([url], { oauth: { ...oauth, omitResource: true } });
    expect(fixed.state.status).toBe('Connected');
  });

  test("does not make another server's metadata acceptable", async () => {
    const other = { ...faults, resource: { resource: 'http://localhost:1/other' } };
    const { authorization } = await signedIn({ faults: other }, { oauth: { omitResource: true } });
    expect(authorization().failure?.fix).toContain('Set "resource"');
  });
});

test('a token endpoint that fails a refresh is named in the result, and costs no sign-in', async () => {
  const { server, client, authorization } = await signedIn();
  server.accessTokens.clear();
  server.faults.tokenStatus = 500;
  const { diagnosis } = await client.call('add', { a: 1, b: 1 });
  for (const shown of [diagnosis, authorization().failure]) {
    expect(shown.cause).toContain('The token endpoint failed (HTTP 500)');
    expect(shown.evidence.join()).toContain('/tenant/token → 500');
    expect(JSON.stringify(shown)).not.toMatch(/not accepted|Sign in/);
  }
  server.faults.tokenStatus = undefined;
  expect(textOf(await client.call('add', { a: 1, b: 1 }))).toBe('2');
  expectNoSecret(server, client);
});

test('a challenge that a gateway has renamed is named, and the well-known path replaces it', async () => {
  const challengeHeader = 'x-amzn-remapped-www-authenticate';
  const { server, client, authorization } = await signedIn({ faults: { challengeHeader } });
  expect(client.state.diagnosis.evidence.join()).toContain(`${challengeHeader}: Bearer resource_`);
  for (const { cause } of [client.state.diagnosis, authorization().failure])
    expect(cause).toContain(`header to ${challengeHeader}`);
  [server.faults.metadataPath] = /\/\.well-known[\w/-]+/.exec(authorization().failure.fix);
  client.connection.configure({ oauth: { scope: 'read' } });
  await signIn(client);
  expect(client.connection.state.status).toBe('Connected');
});

test("a challenge that names the server's inner address is compared with the one dialled", async () => {
  const metadataOrigin = `http://127.0.0.1:${await unusedPort()}`;
  const { server, authorization } = await signedIn({ faults: { metadataOrigin } });
  expect(authorization().failure).toMatchObject({
    cause: expect.stringContaining(`its metadata is at ${metadataOrigin}`),
    fix: expect.stringContaining(server.url),
  });
});
