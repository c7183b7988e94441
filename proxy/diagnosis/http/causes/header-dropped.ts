import { msg } from '@/lib/i18n/text';
import { droppedHeader } from '@/lib/protocol/http-refusals';
import { needsAuthorization, sentHeader } from '@/proxy/http/exchange';
import type { HttpCause } from '../cause';
import { intermediaryOf } from '../intermediary';

/** A header that we sent did not reach the server. */
export const headerDropped: HttpCause = (exchange) => {
  const { status = 0, headers, body = '', rpcMethod, requestHeaders = [] } = exchange;
  if (status < 400) return undefined;
  const name = intermediaryOf(exchange);
  const [underscored] = requestHeaders.find(([sent]) => sent.includes('_')) ?? [];
  const missed = droppedHeader(`${headers?.get('www-authenticate') ?? ''}\n${body}`, {
    header: (sent) => sentHeader(exchange, sent),
    rpcMethod,
  });
  const mayBeUnderscore = missed ? missed.includes('_') : needsAuthorization(exchange);
  if (underscored && name === 'nginx' && mayBeUnderscore) {
    return {
      cause: msg`The request was refused (HTTP ${status}). By default nginx drops a header with an underscore in its name, such as ${underscored}.`,
      fix: msg`Add \`underscores_in_headers on;\` to the http block of nginx. If that is there already, check the value of the header.`,
    };
  }
  if (!missed) return undefined;
  return {
    cause: msg`The ${missed} header was sent, but the server says that it did not get it (HTTP ${status}).`,
    fix: msg`Configure ${name ?? msg`any proxy or gateway in front of the server`} to forward ${missed} unchanged. MCP needs Accept, Authorization, Last-Event-ID and each header that starts with Mcp-.`,
  };
};
