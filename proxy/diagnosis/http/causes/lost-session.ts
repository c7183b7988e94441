import { msg } from '@/lib/i18n/text';
import { isAboutSession } from '@/lib/protocol/http-refusals';
import { earlierThan, hasLostSession, isAccepted, sseStreamOf } from '@/proxy/http/exchange';
import type { HttpCause } from '../cause';
import { intermediaryOf } from '../intermediary';

const STATELESS = msg`Or make the server stateless. In Python, pass \`stateless_http=True\` to FastMCP(…) in mcp 1, and to mcp.run(…) in mcp 2 or fastmcp. In TypeScript, create a transport for each request, with \`sessionIdGenerator: undefined\`.`;

/** The server does not know our session. The probes show whether another instance of it does. */
export const lostSession: HttpCause = (exchange) => {
  const { status = 0, body = '', probes = [], rpcMethod } = exchange;
  const isSse = sseStreamOf(exchange) !== undefined;
  if (!hasLostSession(exchange) && !(isSse && status >= 400 && isAboutSession(body)))
    return undefined;
  const name = intermediaryOf(exchange);
  const stickyRouting =
    name === 'nginx'
      ? msg`Send all requests of a client to one instance (add \`ip_hash;\` to the upstream block of nginx).`
      : msg`Send all requests of a client to one instance, or run one worker.`;
  const fix = isSse ? stickyRouting : `${stickyRouting} ${STATELESS}`;
  if (probes.some(isAccepted)) {
    return {
      cause: name
        ? msg`The requests of one session reach different instances of the server behind ${name}: one did not know the session (HTTP ${status}), and another did.`
        : msg`The requests of one session reach different instances of the server: one did not know the session (HTTP ${status}), and another did.`,
      fix,
    };
  }
  const wasKnown = earlierThan(exchange).some(
    (earlier) => isAccepted(earlier) && (earlier.hadSession || sseStreamOf(earlier)),
  );
  if (!wasKnown && (rpcMethod === 'notifications/initialized' || rpcMethod === 'initialize')) {
    return {
      cause: msg`The server does not know the session that it has just opened (HTTP ${status}).`,
      fix: msg`Keep each session's transport by its ID, and use it for the later requests. Check that any proxy passes on ${isSse ? msg`the query string` : msg`the Mcp-Session-Id header`}. The server may also have several instances. ${fix}`,
    };
  }
  const recovery = isSse
    ? msg`Connect again.`
    : msg`A new session is opened, but no call is repeated: run it again if you want to.`;
  const wrongStatus =
    status === 404 || isSse
      ? ''
      : ` ${msg`Answer an unknown session with 404, so that hosts open a new one too.`}`;
  return {
    cause: msg`The server no longer knows the session (HTTP ${status}), as after a restart.`,
    fix: msg`${recovery + wrongStatus} If each session is lost at once, send all of its requests to one instance of the server.`,
  };
};
