import { msg } from '@/lib/i18n/text';
import { isAboutSession } from '@/lib/protocol/http-refusals';
import { sseStreamOf } from '@/proxy/http/exchange';
import type { HttpCause } from '../cause';
import { intermediaryOf } from '../intermediary';

/** The server asks for a session ID that never reached us. */
export const sessionIdDropped: HttpCause = (exchange) => {
  const { rpcMethod, status, hadSession, body = '' } = exchange;
  if (rpcMethod !== 'notifications/initialized' || status !== 400) return undefined;
  if (hadSession || sseStreamOf(exchange) || !isAboutSession(body)) return undefined;
  const name = intermediaryOf(exchange) ?? msg`any proxy or gateway in front of the server`;
  return {
    cause: msg`The server asks for a session ID, but its answer to initialize came with no Mcp-Session-Id header.`,
    fix: msg`Configure ${name} to forward the response header Mcp-Session-Id. If there is no proxy, the server must send that header.`,
  };
};
