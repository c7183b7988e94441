import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, test } from 'vitest';
import { protectedServer } from '../support/authorization-server';
import { defer } from '../support/connect';
import { serve } from '../support/http-servers';
import { httpTapInProcess } from '../support/in-process-taps';

const CALLBACK = 'http://localhost:1/callback';

/** The official client, whose user presses Allow. */
function hostAt(url: string) {
  const kept: Record<string, unknown> = {};
  const authProvider = {
    redirectUrl: CALLBACK,
    clientMetadata: { redirect_uris: [CALLBACK], token_endpoint_auth_method: 'client_secret_post' },
    state: () => 'state',
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void (kept.client = client),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
    redirectToAuthorization: async (address) => void (kept.page = await fetch(address)),
  };
  const transport = () => new StreamableHTTPClientTransport(new URL(url), { authProvider });
  const connect = async (through = transport()) => {
    const client = new Client({ name: 'host', version: '1' });
    defer(() => client.close());
    await client.connect(through);
    return client;
  };
  const signIn = async () => {
    const first = transport();
    await connect(first).catch((error) => (kept.page ? undefined : Promise.reject(error)));
    await first.finishAuth(new URL(kept.page.headers.get('link')).searchParams);
    return connect();
  };
  return { signIn, kept };
}

async function tapped(options, steps = []) {
  const server = await protectedServer(defer, options);
  const tap = await httpTapInProcess(server.url, defer, {}, steps);
  return { server, tap, host: hostAt(`${tap.origin}/mcp`) };
}

test('a server that is its own issuer gets its own address as the resource, also on a refresh', async () => {
  const faults = { omitsIss: true, checksAudience: true };
  const { server, tap, host } = await tapped({ isOwnIssuer: true, faults });
  const client = await host.signIn();
  expect(host.kept.page.url).toContain(`${server.issuer}/authorization?`);
  expect(new URL(host.kept.page.url).searchParams.get('resource')).toBe(server.url);

  server.accessTokens.clear();
  expect((await client.listTools()).tools).not.toEqual([]);
  expect(server.grants).toContain('refresh_token');
  expect(tap.warnings).toEqual([]);
  const recorded = tap.text();
  expect(recorded).toContain('tools/list');
  for (const secret of server.secrets) expect(recorded).not.toContain(secret);
});

test('a host signs in through a tap that has steps, as with --intercept', async () => {
  const { host } = await tapped({ faults: { takesAnyResource: true } }, [{}]);
  const client = await host.signIn();
  expect((await client.listTools()).tools).not.toEqual([]);
});

test.each([
  ['on another origin', false],
  ['that names itself in its callback', true],
])('an issuer %s is asked by the host itself', async (_, isOwnIssuer) => {
  const { server, tap, host } = await tapped({ isOwnIssuer, faults: { takesAnyResource: true } });
  const client = await host.signIn();
  expect((await client.listTools()).tools).not.toEqual([]);
  expect(tap.text()).toContain('tools/list');
  expect(tap.events().filter(({ url }) => url?.includes('/tenant/'))).toEqual([]);
  expect(tap.warnings).toEqual([expect.stringContaining(`directly at ${server.issuer}`)]);
});

test('an issuer that checks the resource refuses, and the tap has said so before', async () => {
  const { tap, host } = await tapped({});
  await expect(host.signIn()).rejects.toThrow('Refused');
  expect(tap.warnings).toEqual([expect.stringContaining('if the issuer checks the resource')]);
});

test("a server that checks the audience is explained, and the tap's fix works", async () => {
  const faults = { takesAnyResource: true, checksAudience: true };
  const { server, tap, host } = await tapped({ faults });
  await expect(host.signIn()).rejects.toThrow();
  expect(tap.warnings[1]).toContain("whose audience is the tap's address");

  const direct = hostAt(server.url);
  await direct.signIn();
  const headers = { Authorization: `Bearer ${direct.kept.tokens.access_token}` };
  const fixed = await httpTapInProcess(server.url, defer, { headers });
  const client = new Client({ name: 'host', version: '1' });
  defer(() => client.close());
  await client.connect(new StreamableHTTPClientTransport(new URL(`${fixed.origin}/mcp`)));
  expect((await client.listTools()).tools).not.toEqual([]);
});

test('metadata that names another resource is refused, as it is without the tap', async () => {
  const { tap, host } = await tapped({ faults: { resource: { resource: 'http://localhost:1/' } } });
  await expect(host.signIn()).rejects.toThrow('does not match');
  expect(tap.warnings).toEqual([expect.stringContaining('with or without the tap')]);
});

test('metadata on another origin is explained at the first refusal, and not fetched', async () => {
  const { server, tap } = await tapped({});
  const [, other] = server.servers;
  server.faults.metadataOrigin = other.origin;
  const { headers } = await fetch(`${tap.origin}/mcp`, { method: 'POST', body: '{}' });
  expect(headers.get('www-authenticate')).toContain(other.origin);
  expect(tap.warnings).toEqual([expect.stringContaining('metadata is on another origin')]);
  expect(other.requests).toEqual([]);
});

test('a server with no OAuth is asked nothing more, and its answers are unchanged', async () => {
  const page = '<p>Any path</p>';
  const server = await serve((_, response) => response.end(page), defer);
  const tap = await httpTapInProcess(`${server.origin}/mcp?key=private`, defer);
  const paths = ['/.well-known/oauth-protected-resource', '/file?client_id=1&response_type=json'];
  for (const path of [...paths, '/mcp?client_id=1&response_type=code']) {
    const response = await fetch(tap.origin + path, { redirect: 'manual' });
    expect([await response.text(), response.headers.get('content-length')]).toEqual([page, '15']);
  }
  expect(server.requests.map(({ url }) => url)).toEqual([
    ...paths,
    '/mcp?key=private&client_id=1&response_type=code',
  ]);
  expect(tap.warnings).toEqual([]);
});

test('a tap with its own token leaves the challenge alone, and says that the token was refused', async () => {
  const server = await protectedServer(defer, { isOwnIssuer: true });
  const headers = { Authorization: 'Bearer expired' };
  const tap = await httpTapInProcess(server.url, defer, { headers });
  const seenAt = async (origin: string) => {
    const refusal = await fetch(`${origin}/mcp`, { method: 'POST', headers, body: '{}' });
    const challenge = refusal.headers.get('www-authenticate');
    const { pathname } = new URL(/resource_metadata="(.*?)"/.exec(challenge)[1]);
    return [challenge, await (await fetch(origin + pathname)).text()];
  };
  expect(await seenAt(tap.origin)).toEqual(await seenAt(new URL(server.url).origin));
  expect(tap.warnings).toEqual([expect.stringContaining('that the tap was started with')]);
});
