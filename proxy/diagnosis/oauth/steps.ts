import type { AuthorizationStep } from '@/lib/bridge/authorization-state';
import { msg } from '@/lib/i18n/text';
import { maskUrl } from '@/lib/masking/redact';
import { describeNetworkError, type HttpExchange } from '@/proxy/http/exchange';

export const STEP_TITLES = {
  resource: msg`Protected-resource metadata`,
  server: msg`Authorization server metadata`,
  registration: msg`Client registration`,
  authorization: msg`Authorization request`,
  callback: msg`Callback`,
  token: msg`Token request`,
  refresh: msg`Token refresh`,
  revocation: msg`Revocation`,
};

export type StepId = keyof typeof STEP_TITLES;

export interface FlowStep extends Omit<AuthorizationStep, 'title'> {
  id: StepId;
}

export function withTitle({ id, ...step }: FlowStep): AuthorizationStep {
  return { title: STEP_TITLES[id], ...step };
}

export function stepOf(exchange: HttpExchange, metadataUrl: URL | undefined): FlowStep {
  const { method, url, row, status, error } = exchange;
  const outcome = error ? describeNetworkError(error) : (status?.toString() ?? 'no answer');
  return {
    id: stepIdOf(exchange, metadataUrl),
    row,
    summary: `${method} ${url} → ${outcome}`,
    ok: !error && status !== undefined && status < 300,
  };
}

function stepIdOf(
  { method, url, requestBody = '' }: HttpExchange,
  metadataUrl: URL | undefined,
): StepId {
  if (method === 'GET') {
    return url.includes('oauth-protected-resource') || url === maskUrl(metadataUrl?.href ?? '')
      ? 'resource'
      : 'server';
  }
  if (requestBody.startsWith('{')) return 'registration';
  const grant = new URLSearchParams(requestBody).get('grant_type');
  if (grant === null) return 'revocation';
  return grant === 'refresh_token' ? 'refresh' : 'token';
}
