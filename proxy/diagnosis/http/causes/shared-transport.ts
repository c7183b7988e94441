import { english, msg } from '@/lib/i18n/text';
import { isAboutSession } from '@/lib/protocol/http-refusals';
import { sseStreamOf } from '@/proxy/http/exchange';
import type { HttpCause } from '../cause';

const PER_REQUEST = msg`Create the server and the transport inside the request handler, so that each request has its own, with \`sessionIdGenerator: undefined\`.`;

/** One TypeScript SDK transport is created at startup and handles every request. */
export const sharedTransport: HttpCause = (exchange) => {
  const { method, status, body = '', headers, hadSession, probes = [], opening = [] } = exchange;
  // After its only client leaves, the transport is closed and answers every request with 404.
  const isClosed =
    status === 404 &&
    exchange.rpcMethod === 'initialize' &&
    !sseStreamOf(exchange) &&
    isAboutSession(body);
  if (isClosed || (status === 400 && body.includes(english`Server already initialized`))) {
    return {
      cause: msg`The server opens no new session (HTTP ${status}). Most likely it has one transport for all clients, and an earlier client has used it.`,
      fix: msg`${PER_REQUEST} To keep sessions, create both for each initialize, and keep the transport by its session ID.`,
    };
  }
  if (status !== 500 || method !== 'POST' || hadSession) return undefined;
  if (body.includes(english`Stateless transport cannot be reused`)) {
    return {
      cause: msg`The server reuses one stateless transport, which serves only its first request (HTTP 500).`,
      fix: PER_REQUEST,
    };
  }
  // The SDK's adapter for Node catches the error, logs nothing, and sends an empty response.
  if (body !== '' || headers?.get('server') === 'uvicorn') return undefined;
  const known = msg`The TypeScript SDK does this, and logs nothing, when one stateless StreamableHTTPServerTransport is reused for every request. ${PER_REQUEST} If the server does so already, look in its log.`;
  if (probes.length > 0 && probes.every((probe) => probe.status === 500)) {
    return {
      cause: msg`The server answered the first request, and fails each later one with an empty HTTP 500.`,
      fix: known,
    };
  }
  const failsAll = opening.length > 1 && opening.every((one) => one.status === 500 && !one.body);
  if (!failsAll) return undefined;
  return { cause: msg`The server fails each request with an empty HTTP 500.`, fix: known };
};
