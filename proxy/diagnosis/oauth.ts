import type { AuthorizationStep } from '@/lib/bridge/authorization-state';
import type { Diagnosis } from '@/lib/diagnosis';
import { InputError, messageOf } from '@/lib/errors';
import { excerpt } from '@/lib/text/plain';
import { maskUrl } from '@/lib/trace/redact';
import { describeNetworkError, type HttpExchange } from '@/proxy/transports/http-exchange';
import { diagnoseHttp } from './http';

export const STEPS = {
  resource: 'Protected-resource metadata',
  server: 'Authorization server metadata',
  registration: 'Client registration',
  authorization: 'Authorization request',
  callback: 'Callback',
  token: 'Token request',
  refresh: 'Token refresh',
  revocation: 'Revocation',
};

/** Faults that the SDK finds in what it was sent, known by their messages. */
const KNOWN_FAULTS: { pattern: RegExp; step?: string; fix: string }[] = [
  {
    pattern: /Protected resource .* does not match/,
    step: STEPS.resource,
    fix: 'Set "resource" in the metadata to the URL at which clients reach this MCP server.',
  },
  {
    pattern: /issuer/i,
    fix: 'The issuer must be spelled exactly alike in "authorization_servers", in the metadata\'s "issuer", and in the callback\'s "iss", which must be sent if the metadata promises it.',
  },
  {
    pattern: /dynamic client registration$/,
    step: STEPS.registration,
    fix: 'Add a "registration_endpoint", or support client ID metadata documents. Or register a client yourself, and enter its ID here.',
  },
  {
    pattern: /code challenge method|response type/,
    step: STEPS.server,
    fix: 'Support the response type "code", and list S256 in "code_challenge_methods_supported".',
  },
  {
    pattern: /not an http\(s\) one|javascript:/,
    step: STEPS.authorization,
    fix: 'Make "authorization_endpoint" an https address.',
  },
  {
    pattern: /non-https|insecure/i,
    step: STEPS.token,
    fix: 'Serve the token endpoint over https. Plain http is allowed on loopback only.',
  },
  {
    pattern: /clientMetadataUrl/,
    step: STEPS.registration,
    fix: 'The address of a client ID metadata document must be https, and have a path.',
  },
];

const FIXES: Partial<Record<string, string>> = {
  [STEPS.resource]: 'Serve it as JSON, with "resource" and "authorization_servers".',
  [STEPS.server]:
    'Serve it as JSON, with "issuer", "authorization_endpoint", "token_endpoint" and "response_types_supported".',
  [STEPS.registration]:
    'Accept a native client whose redirect address is on localhost. Or register a client yourself, and enter its ID here.',
  [STEPS.callback]:
    "Sign in again, and grant access. If you did, look in the authorization server's log.",
  [STEPS.token]:
    'Check that the token endpoint accepts this client, its way of authenticating, the PKCE verifier and the "resource" parameter.',
  [STEPS.refresh]: 'The refresh token may have expired or been revoked. Sign in again.',
  [STEPS.revocation]: 'The tokens were deleted here all the same.',
};

export function stepOf(exchange: HttpExchange, metadataUrl: URL | undefined): AuthorizationStep {
  const { method, url, row, status, error } = exchange;
  const outcome = error ? describeNetworkError(error) : (status?.toString() ?? 'no answer');
  return {
    title: titleOf(exchange, metadataUrl),
    row,
    summary: `${method} ${url} → ${outcome}`,
    ok: !error && status !== undefined && status < 300,
  };
}

function titleOf(
  { method, url, requestBody = '' }: HttpExchange,
  metadataUrl: URL | undefined,
): string {
  if (method === 'GET') {
    return url.includes('oauth-protected-resource') || url === maskUrl(metadataUrl?.href ?? '')
      ? STEPS.resource
      : STEPS.server;
  }
  if (requestBody.startsWith('{')) return STEPS.registration;
  const grant = new URLSearchParams(requestBody).get('grant_type');
  if (grant === null) return STEPS.revocation;
  return grant === 'refresh_token' ? STEPS.refresh : STEPS.token;
}

export function diagnoseOAuth(
  error: unknown,
  steps: AuthorizationStep[],
  last: HttpExchange | undefined,
): Diagnosis {
  const message = messageOf(error);
  if (error instanceof InputError)
    return { cause: 'Authorization could not go on.', evidence: [], fix: message };

  const failedAt = (step: string, fix: string, evidence: string[]): Diagnosis => ({
    cause: `Authorization failed at this step: ${step}.`,
    evidence,
    fix,
  });
  const lastStep = steps.at(-1)?.title ?? STEPS.resource;
  if (last?.error) {
    const { cause, fix, evidence } = diagnoseHttp(last);
    return failedAt(lastStep, `${cause} ${fix}`, evidence);
  }
  const refusal =
    steps.at(-1)?.ok === false && steps.at(-1)?.row === last?.row ? last?.body : undefined;
  const evidence = [message, refusal ?? '']
    .filter(Boolean)
    .map((text) => excerpt(text.replace(/\s+/g, ' '), 400));
  const known = KNOWN_FAULTS.find(({ pattern }) => pattern.test(message));
  if (known) return failedAt(known.step ?? lastStep, known.fix, evidence);

  // Without metadata the SDK goes on to guess at endpoints, and fails at a later step than the cause.
  const wasFound = (title: string): boolean =>
    steps.some((step) => step.title === title && step.ok);
  if (lastStep === STEPS.registration && !wasFound(STEPS.server)) {
    const tried = steps.map(({ summary }) => summary);
    return wasFound(STEPS.resource)
      ? failedAt(
          STEPS.server,
          "Serve /.well-known/oauth-authorization-server, or OpenID Connect's configuration, at the issuer.",
          tried,
        )
      : failedAt(
          STEPS.resource,
          'Serve /.well-known/oauth-protected-resource, or name its address as resource_metadata in WWW-Authenticate. If the server takes a fixed token, send it as a header instead.',
          tried,
        );
  }
  return failedAt(lastStep, FIXES[lastStep] ?? 'Open the step to see the exchange.', evidence);
}
