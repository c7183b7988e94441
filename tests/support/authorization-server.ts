import { createHash, randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { modernHandler, serve } from './http-servers';
import type { Defer } from './paths';

export const MACHINE = { clientId: 'machine', clientSecret: 'machine-secret' };

const OPENID = '/tenant/.well-known/openid-configuration';
const RFC_8414 = '/.well-known/oauth-authorization-server/tenant';

const NO_RESOURCE = {
  error: 'invalid_request',
  error_description: "AADSTS901002: The 'resource' request parameter is not supported.",
};

/**
 * An MCP server and its authorization server, on two loopback ports. The issuer has a path, serves
 * only OpenID Connect's metadata, and sends no CORS headers; the resource's metadata is only where
 * its 401 says. `faults` can be changed at any time. With `isOwnIssuer`, the two share one port, and
 * the issuer serves RFC 8414's metadata too.
 */
export async function protectedServer(
  defer: Defer,
  { handler = modernHandler(), faults = {} as Record<string, never>, isOwnIssuer = false } = {},
) {
  const secrets: string[] = [MACHINE.clientSecret];
  const secret = (value: string = randomUUID()) => (secrets.push(value), value);
  const clients = new Map([[MACHINE.clientId, MACHINE.clientSecret]]);
  const [codes, accessTokens, refreshTokens] = [new Map(), new Map(), new Map()];
  const grants: string[] = [];
  const json = (response, body, status = 200) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));

  function issue(scope: string, aud?: string) {
    const claims = Buffer.from(JSON.stringify({ sub: '小明', scope, aud })).toString('base64url');
    const [access_token, refresh_token] = [secret(`e30.${claims}.${secret()}`), secret()];
    if (!faults.checksAudience || aud === resource) accessTokens.set(access_token, scope);
    refreshTokens.set(refresh_token, scope);
    return { access_token, refresh_token, token_type: 'Bearer', expires_in: 3600, scope };
  }

  function redeem(form: URLSearchParams) {
    const grant = form.get('grant_type');
    grants.push(grant);
    const expected = faults.refusesResource ? null : resource;
    const isExpected = faults.takesAnyResource || form.get('resource') === expected;
    if (!isExpected || faults.refusesGrants) return undefined;
    if (grant === 'client_credentials') return form.get('scope');
    const [store, key] =
      grant === 'refresh_token'
        ? [refreshTokens, form.get('refresh_token')]
        : [codes, form.get('code')];
    const kept = store.get(key);
    store.delete(key);
    if (grant === 'refresh_token') return kept;
    const challenge = createHash('sha256')
      .update(secret(form.get('code_verifier')))
      .digest('base64url');
    return kept?.get('code_challenge') === challenge ? kept.get('scope') : undefined;
  }

  const authorize = async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const body = await text(request);
    const form = new URLSearchParams(body);
    switch (isOwnIssuer && pathname === RFC_8414 ? OPENID : pathname) {
      case OPENID:
        return json(response, {
          issuer,
          ...Object.fromEntries(
            ['authorization', 'token', 'registration', 'revocation'].map((name) => [
              `${name}_endpoint`,
              `${issuer}/${name}`,
            ]),
          ),
          jwks_uri: `${issuer}/keys`,
          response_types_supported: ['code'],
          subject_types_supported: ['public'],
          id_token_signing_alg_values_supported: ['RS256'],
          code_challenge_methods_supported: ['S256'],
          token_endpoint_auth_methods_supported: ['client_secret_post'],
          authorization_response_iss_parameter_supported: !faults.omitsIss,
          ...faults.metadata,
        });
      case '/tenant/registration': {
        const [client_id, client_secret] = [randomUUID(), secret()];
        clients.set(client_id, client_secret);
        return json(response, { ...JSON.parse(body), client_id, client_secret }, 201);
      }
      case '/tenant/authorization': {
        const code = secret();
        codes.set(code, searchParams);
        const outcome =
          faults.refusesResource && searchParams.has('resource') ? NO_RESOURCE : { code };
        const back = `${searchParams.get('redirect_uri')}?${new URLSearchParams({ ...outcome, state: searchParams.get('state'), ...(!faults.omitsIss && { iss: issuer }), ...faults.callback })}`;
        return response
          .writeHead(200, { 'content-type': 'text/html', link: back })
          .end(`<a href="${back}">Allow</a>`);
      }
      case '/tenant/token': {
        if (faults.tokenStatus) return response.writeHead(faults.tokenStatus).end('Down');
        if (faults.refusesResource && form.has('resource')) return json(response, NO_RESOURCE, 400);
        if (clients.get(form.get('client_id')) !== form.get('client_secret'))
          return json(response, { error: 'invalid_client' }, 401);
        const scope = redeem(form);
        // As some real servers do, it quotes what it refuses.
        return scope
          ? json(response, issue(scope, faults.checksAudience && form.get('resource')))
          : json(
              response,
              {
                error: 'invalid_grant',
                error_description: `Refused ${form.get('code') ?? form.get('refresh_token')}`,
              },
              400,
            );
      }
      case '/tenant/revocation':
        await faults.beforeRevoking?.();
        if (clients.get(form.get('client_id')) === form.get('client_secret'))
          for (const store of [accessTokens, refreshTokens]) store.delete(form.get('token'));
        return response.end();
      default:
        return response.writeHead(404).end();
    }
  };
  const authorization = await serve(authorize, defer);

  const mcp = await serve((request, response) => {
    if (request.url === (faults.metadataPath ?? '/about') && !faults.noMetadata)
      return json(response, { resource, authorization_servers: [issuer], ...faults.resource });
    if (isOwnIssuer && request.url.includes('/tenant')) return authorize(request, response);
    if (request.url !== '/mcp') return response.writeHead(404).end();
    const token = request.headers.authorization?.replace('Bearer ', '');
    const challenge = (status: number, detail: string) =>
      response
        .writeHead(status, {
          [faults.challengeHeader ?? 'www-authenticate']:
            `Bearer resource_metadata="${faults.metadataOrigin ?? mcp.origin}/about", ${detail}`,
        })
        .end(`Bad token ${token}`);
    if (!accessTokens.has(token)) return challenge(401, 'scope="read"');
    const lacksScope =
      faults.callsNeedWrite &&
      request.headers['mcp-method'] === 'tools/call' &&
      !accessTokens.get(token).includes('write');
    return lacksScope
      ? challenge(403, 'error="insufficient_scope", scope="write"')
      : handler(request, response);
  }, defer);
  const resource = `${mcp.origin}/mcp`;
  const issuer = `${(isOwnIssuer ? mcp : authorization).origin}/tenant`;

  return {
    url: resource,
    issuer,
    faults,
    secrets,
    grants,
    accessTokens,
    refreshTokens,
    servers: [mcp, authorization],
    authorizationRequests: authorization.requests,
  };
}
