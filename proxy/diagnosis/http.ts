import type { Diagnosis } from '@/lib/diagnosis';
import { codeOf } from '@/lib/errors';
import { excerpt } from '@/lib/text/plain';
import { maskUrl } from '@/lib/trace/redact';
import {
  describeNetworkError,
  hasLostSession,
  isEventStream,
  mediaTypeOf,
  type HttpExchange,
} from '@/proxy/transports/http-exchange';
import { FrameTooLargeError } from '@/proxy/transports/line-splitter';
import { OVERSIZED_FRAME } from './wire';

const BODY_EXCERPT_LENGTH = 300;
const TELLING_HEADERS = ['www-authenticate', 'location', 'allow'];
const ENDPOINT_HINT = 'Streamable HTTP is usually at /mcp, and HTTP+SSE at /sse.';

type Explanation = Omit<Diagnosis, 'evidence'>;

/** Explains an exchange that brought no answer. The others are further evidence. */
export function diagnoseHttp(exchange: HttpExchange, all: HttpExchange[] = [exchange]): Diagnosis {
  if (exchange.error instanceof FrameTooLargeError) return OVERSIZED_FRAME;
  const explanation = exchange.error ? explainNetworkError(exchange) : explainResponse(exchange);
  return { ...explanation, evidence: [...new Set(all.flatMap(evidenceOf))] };
}

function evidenceOf(exchange: HttpExchange): string[] {
  const { method, url, status, headers, body, error } = exchange;
  const outcome = [
    status && `${status} ${reasonPhrase(status)}`.trim(),
    mediaTypeOf(exchange),
    error ? describeNetworkError(error) : undefined,
  ];
  return [
    `${method} ${url} → ${outcome.filter(Boolean).join(', ')}`,
    ...TELLING_HEADERS.filter((name) => headers?.has(name)).map(
      (name) => `${name}: ${maskUrl(headers?.get(name) ?? '')}`,
    ),
    ...(body ? [excerpt(body.replace(/\s+/g, ' ').trim(), BODY_EXCERPT_LENGTH)] : []),
  ];
}

function explainNetworkError({ url, error }: HttpExchange): Explanation {
  const { host, hostname } = new URL(url);
  const code = codeOf(error) ?? '';
  if (code === 'ECONNREFUSED') {
    return {
      cause: `Nothing is listening at ${host}: the connection was refused.`,
      fix: 'Start the server, and check that this is the port that it prints.',
    };
  }
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') {
    return {
      cause: `The host name ${hostname} was not found.`,
      fix: 'Check its spelling, and your network or VPN.',
    };
  }
  if (/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG|EPROTO/.test(code)) {
    return {
      cause: `${host} does not speak TLS.`,
      fix: 'Use http:// in place of https://.',
      suggestedUrl: url.replace(/^https/, 'http'),
    };
  }
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    return {
      cause: `The TLS certificate of ${host} is not trusted.`,
      fix: "Give its authority's certificate file (--ca-file), or accept any certificate from this server alone (--insecure). Both are in its settings too.",
    };
  }
  if (/TIMEDOUT|TIMEOUT|UNREACH/.test(code)) {
    return {
      cause: `${host} cannot be reached.`,
      fix: 'Check the address, and any firewall or VPN on the way.',
    };
  }
  return {
    cause: `The connection to ${host} broke off.`,
    fix: 'The server may have crashed or restarted: check its log. If it serves HTTPS, use https://.',
  };
}

function explainResponse(exchange: HttpExchange): Explanation {
  const { status = 0, url, headers } = exchange;
  const { pathname, host } = new URL(url);
  const location = headers?.get('location');
  if (status >= 300 && status < 400 && location && URL.canParse(location, url)) {
    const target = new URL(location, url).href;
    return {
      cause: `The server redirects to ${maskUrl(target)} (HTTP ${status}).`,
      fix: 'Only a 307 or 308 within the same origin is followed, so that your headers go nowhere else. Connect to the new address if you trust it.',
      suggestedUrl: /^https?:/.test(target) ? maskUrl(target) : undefined,
    };
  }
  if (hasLostSession(exchange)) {
    return {
      cause: 'The server no longer knows the session (HTTP 404), as after a restart.',
      fix: 'A new session is opened, but no call is repeated: run it again if you want to. If each session is lost at once, send all of its requests to one instance of the server.',
    };
  }
  if (status === 403 && headers?.get('www-authenticate')?.includes('insufficient_scope')) {
    return {
      cause: 'The token lacks a scope that this request needs (HTTP 403).',
      fix: 'Sign in again to grant it, then repeat the request.',
    };
  }
  switch (status) {
    case 401:
      return {
        cause: 'The server needs authorization (HTTP 401).',
        fix: 'Sign in with OAuth, or send a valid credential as a header, such as "Authorization: Bearer …" (--header).',
      };
    case 403:
      return {
        cause: 'The server refuses access (HTTP 403).',
        fix: "Check the credential's permissions, and the hosts and origins that the server allows.",
      };
    case 404:
      return {
        cause: `The server has nothing at ${pathname} (HTTP 404).`,
        fix: `Check the path. ${ENDPOINT_HINT}`,
      };
    case 405:
      return {
        cause: `${pathname} exists, but does not take ${exchange.method} requests (HTTP 405).`,
        fix: `It is no MCP endpoint, or speaks the other transport. ${ENDPOINT_HINT}`,
      };
    case 421:
      return {
        cause: `The server does not accept the host name ${host} (HTTP 421).`,
        fix: `Its protection against DNS rebinding lists other names. Dial one of those, or add ${host} to its allowed hosts (in Python: TransportSecuritySettings.allowed_hosts).`,
      };
  }
  if (status >= 500)
    return {
      cause: `The server failed (HTTP ${status}).`,
      fix: 'Look for the error in its log, or in that of a gateway before it.',
    };
  if (status >= 300)
    return {
      cause: `The server refused the request (HTTP ${status}).`,
      fix: 'Its reason is above. Check the headers, the transport and the protocol version.',
    };
  if (mediaTypeOf(exchange) === 'text/html') {
    return {
      cause: 'This address serves an HTML page, not MCP.',
      fix: `Give the address of the MCP endpoint itself. ${ENDPOINT_HINT}`,
    };
  }
  if (isEventStream(exchange)) {
    return {
      cause: 'The server closed its event stream.',
      fix: 'It may have stopped, restarted or thrown an error before it answered. Check its log.',
    };
  }
  return {
    cause: `The server answered HTTP ${status}, but with no JSON-RPC response.`,
    fix: `Check that this is the MCP endpoint. ${ENDPOINT_HINT}`,
  };
}

/** To import `node:http` is to load its WebSocket client too, which a stdio run would wait for. */
function reasonPhrase(status: number): string {
  return process.getBuiltinModule('node:http').STATUS_CODES[status] ?? '';
}
