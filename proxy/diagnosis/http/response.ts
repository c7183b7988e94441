import { english, msg } from '@/lib/i18n/text';
import { maskUrl } from '@/lib/masking/redact';
import {
  isEventStream,
  mediaTypeOf,
  redirectOf,
  sentHeader,
  type HttpExchange,
} from '@/proxy/http/exchange';
import { diagnoseRefusedHandshake } from '../handshake';
import type { Explanation } from './cause';
import { intermediaryOf } from './intermediary';

const ENDPOINT_HINT = msg`Streamable HTTP is usually at /mcp, and HTTP+SSE at /sse.`;

/** The fallback explanation, from the status and the content type. */
export function explainResponse(exchange: HttpExchange): Explanation {
  const { status = 0, answer, rpcMethod = msg`the request` } = exchange;
  const target = redirectOf(exchange);
  if (target) {
    return {
      cause: msg`The server redirects to ${maskUrl(target.href)} (HTTP ${status}).`,
      fix: msg`Only a 307 or 308 within the same origin is followed, so that your headers go nowhere else. Connect to the new address if you trust it.`,
      suggestedUrl: /^https?:/.test(target.href) ? maskUrl(target.href) : undefined,
    };
  }
  if (status >= 500) return explainServerError(exchange);
  if (answer) return diagnoseRefusedHandshake(rpcMethod, answer.error);
  return status >= 300 ? explainRefusal(exchange) : explainContent(exchange);
}

function explainServerError(exchange: HttpExchange): Explanation {
  const { status = 0, headers, opening = [] } = exchange;
  const name = intermediaryOf(exchange);
  const neverWorked = opening.length > 0 && opening.every((one) => (one.status ?? 500) >= 500);
  // This is how Starlette reports any exception, and a missing lifespan fails each request.
  const mayLackLifespan =
    neverWorked &&
    (headers?.get('server') === 'uvicorn' || exchange.body === english`Internal Server Error`);
  const readLog = name
    ? msg`Look for the error in its log, or in the log of ${name}.`
    : msg`Look for the error in its log.`;
  const hint = mayLackLifespan
    ? ` ${msg`If the log says "Task group is not initialized", the app that mounts the MCP app must run its lifespan: pass \`lifespan=mcp_app.router.lifespan_context\` to FastAPI(…) or Starlette(…), where mcp_app is the mounted app.`}`
    : '';
  return {
    cause: msg`The server failed (HTTP ${status}).`,
    fix: readLog + hint,
  };
}

function explainRefusal(exchange: HttpExchange): Explanation {
  const { status = 0, url, method, headers, body } = exchange;
  const { pathname } = new URL(url);
  switch (status) {
    case 401:
      return {
        cause: sentHeader(exchange, 'authorization')
          ? msg`The server refused the credential that was sent (HTTP 401).`
          : msg`The server needs authorization (HTTP 401).`,
        fix: msg`Sign in with OAuth, or send a valid credential as a header, such as "Authorization: Bearer …" (--header).`,
      };
    case 403:
      return headers?.get('www-authenticate')?.includes('insufficient_scope')
        ? {
            cause: msg`The token lacks a scope that this request needs (HTTP 403).`,
            fix: msg`Sign in again to grant it, then repeat the request.`,
          }
        : {
            cause: msg`The server refuses access (HTTP 403).`,
            fix: msg`Check the credential's permissions, and the hosts and origins that the server allows.`,
          };
    case 404:
      return {
        cause: msg`The server has nothing at ${pathname} (HTTP 404).`,
        fix: msg`Check the path. ${ENDPOINT_HINT + prefixHint(exchange)}`,
      };
    case 405:
      return {
        cause: msg`${pathname} exists, but does not take ${method} requests (HTTP 405).`,
        fix: msg`It is not an MCP endpoint, or it uses the other transport. ${ENDPOINT_HINT}`,
      };
    case 429:
      return {
        cause: msg`Too many requests were sent in a short time (HTTP 429).`,
        fix: msg`Wait, and try again. A client sends several requests at once when it connects, so the rate limit of the server or its gateway must allow a burst.`,
      };
    default:
      return {
        cause: msg`The server refused the request (HTTP ${status}).`,
        fix: msg`${body ? msg`Its reason is above.` : msg`It gave no reason, so look in its log.`} Check the headers, the transport and the protocol version.`,
      };
  }
}

function prefixHint(exchange: HttpExchange): string {
  const name = intermediaryOf(exchange);
  return name
    ? ` ${msg`The request passes through ${name}, which may keep or remove a prefix: the server's log shows which path arrives.`}`
    : '';
}

function explainContent(exchange: HttpExchange): Explanation {
  if (mediaTypeOf(exchange) === 'text/html' && exchange.status === 200) {
    return {
      cause: msg`This address serves an HTML page, not MCP.`,
      fix: msg`Give the address of the MCP endpoint itself. ${ENDPOINT_HINT}`,
    };
  }
  if (isEventStream(exchange) && exchange.method === 'GET' && exchange.endpoint === undefined) {
    return {
      cause: msg`The event stream gave no usable address for messages.`,
      fix: msg`It must open with an "endpoint" event that names an address on the same origin.`,
    };
  }
  if (isEventStream(exchange)) {
    return {
      cause: msg`The server closed its event stream.`,
      fix: msg`It may have stopped, restarted or thrown an error before it answered. Check its log.`,
    };
  }
  return {
    cause: msg`The server answered HTTP ${exchange.status ?? 0}, but with no JSON-RPC response.`,
    fix: msg`Check that this is the MCP endpoint. ${ENDPOINT_HINT}`,
  };
}
