import type { AuthorizationStep } from '@/lib/bridge/authorization-state';
import { msg } from '@/lib/i18n/text';
import { maskUrl } from '@/lib/masking/redact';
import { describeNetworkError, type HttpExchange } from '@/proxy/http/exchange';

export const STEPS = {
  resource: msg`Protected-resource metadata`,
  server: msg`Authorization server metadata`,
  registration: msg`Client registration`,
  authorization: msg`Authorization request`,
  callback: 'Callback',
  token: msg`Token request`,
  refresh: msg`Token refresh`,
  revocation: 'Revocation',
};

export function stepOf(exchange: HttpExchange, metadataUrl: URL | undefined): AuthorizationStep {
  const { method, url, row, status, error } = exchange;
  const outcome = error ? describeNetworkError(error) : (status?.toString() ?? msg`no answer`);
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
