import type { Transport } from '@modelcontextprotocol/client';
import { messageOf } from '@/lib/errors';
import { diagnoseHttp } from '@/proxy/diagnosis/http';
import { isAccepted, isEventStream, type HttpExchange } from '@/proxy/http/exchange';
import type { Recorder } from '@/proxy/pipeline/recorder';
import { errorStandIn } from '@/proxy/pipeline/stand-ins';

/**
 * Registers each request that the SDK sends through a transport. One whose HTTP exchange ends
 * without an answer fails at once, where the SDK would wait for its timeout.
 */
export function trackRequests(transport: Transport, recorder: Recorder): void {
  const send = transport.send.bind(transport);
  transport.send = async (message, options) => {
    if (!('method' in message && 'id' in message)) return send(message, options);

    const { jsonrpc, id, ...rest } = message;
    const request = recorder.expect(id, message.method);
    void request.outcome.then(({ answer }) => {
      // Deferred, so that the transport's own error, which says more, reaches the SDK first.
      if (!answer) setImmediate(() => transport.onmessage?.(errorStandIn(id)));
    });
    const fail = (error?: unknown): void => {
      if (options?.requestSignal?.aborted) return;
      const exchange = request.sent?.exchange;
      const diagnosis = exchange
        ? diagnoseHttp(exchange)
        : {
            cause: `${message.method} could not be sent.`,
            evidence: [messageOf(error)],
            fix: 'Connect again.',
          };
      recorder.abandon(request, 'failed', diagnosis);
    };

    try {
      // The keys in the specification's order, which is the one people can read.
      await send({ jsonrpc, id, ...rest }, { ...options, onRequestStreamEnd: fail });
    } catch (error) {
      fail(error);
      throw error;
    }
    const exchange = request.sent?.exchange;
    if (exchange && !mayYetBeAnswered(exchange, transport)) fail();
  };
}

function mayYetBeAnswered(exchange: HttpExchange, { hasPerRequestStream }: Transport): boolean {
  if (!hasPerRequestStream) return isAccepted(exchange);
  if (exchange.status === 200) return isEventStream(exchange);
  // Some servers accept a request with 202 and answer on the GET stream, which opens after these.
  return exchange.rpcMethod !== 'initialize' && exchange.rpcMethod !== 'server/discover';
}
