import { msg } from '@/lib/i18n/text';
import { isAboutSession } from '@/lib/protocol/http-refusals';
import { isAccepted, redirectOf, sseStreamOf } from '@/proxy/http/exchange';
import { isPlainPath } from '../addresses';
import type { HttpCause } from '../cause';

/** The address for messages that an HTTP+SSE stream named does not lead to the server. */
export const unservedEndpoint: HttpCause = (exchange) => {
  const { status = 0, url, body = '', probes = [] } = exchange;
  const stream = sseStreamOf(exchange);
  if (!stream || isAccepted(exchange) || isAboutSession(body)) return undefined;
  const named = new URL(url).pathname;
  const working = new URL(probes.find(isAccepted)?.url ?? url).pathname;
  if (working !== named && isPlainPath(working)) {
    const prefix = working.slice(0, -named.length);
    return {
      cause: msg`The event stream names ${named} as the address for messages, which lacks the prefix ${prefix}. The server takes messages at ${working}.`,
      fix: msg`Tell the server its prefix. In TypeScript: \`new SSEServerTransport('${working}', res)\`. In Python, serve the app with the uvicorn command, and add \`--root-path ${prefix}\`.`,
    };
  }
  if (redirectOf(exchange) || ![200, 404, 405].includes(status)) return undefined;
  return {
    cause: msg`The event stream names ${named} as the address for messages, but that path does not accept them (HTTP ${status}).`,
    fix: msg`Serve POST at that path, and configure any proxy in front of the server to forward it. If the server has several instances, all requests of a client must go to the same one.`,
  };
};
