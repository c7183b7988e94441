import type { Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import { formatDuration } from '@/lib/text/units';
import { proxyFor } from '@/proxy/http/environment-proxy';
import { earlierThan, isAccepted, sseStreamOf, type HttpExchange } from '@/proxy/http/exchange';
import { diagnoseHttp } from '.';
import { isWrongGuess, decisiveFailure } from './attempts';
import type { Explanation, HttpCause } from './cause';
import { howToBypass, describeProxy } from './causes/own-proxy';
import { evidenceOf } from './evidence';
import { nginxAdvice, intermediaryOf } from './intermediary';

/** Each is given the latest exchange of a handshake that is still waiting. */
const STALLS: HttpCause[] = [silentStream, bufferedResponse, sseAnswersPost, silentOwnProxy];

/** Why a handshake is waiting. Undefined if the exchanges show no more than a slow server. */
export function diagnoseStall(
  tried: readonly HttpExchange[],
  timedOutAfter?: number,
): Diagnosis | undefined {
  const latest = tried.at(-1);
  if (!latest) return undefined;
  // The waiting request may be a fallback, after an earlier attempt that has the real cause.
  const first = decisiveFailure(tried);
  if (first && first !== latest && !isWrongGuess(first)) return diagnoseHttp(first, tried);

  const explanation = STALLS.map((stall) => stall(latest)).find(Boolean);
  if (!explanation) return undefined;
  const evidence = evidenceOf(tried);
  if (!timedOutAfter) return { ...explanation, evidence };
  const waited = msg`Nothing more came in ${formatDuration(timedOutAfter)}.`;
  return { ...explanation, evidence: [...evidence, waited], ownEvidence: [waited] };
}

function silentStream(latest: HttpExchange): Explanation | undefined {
  if (latest.method !== 'GET' || latest.endpoint !== undefined) return undefined;
  const name = intermediaryOf(latest);
  if (name) {
    return {
      cause: msg`The event stream delivers no "endpoint" event. Most likely ${name}, in front of the server, is buffering it.`,
      fix: stopBuffering(latest),
    };
  }
  // With no response at all, the server may just be slow.
  if (latest.status === undefined && earlierThan(latest).length === 0) return undefined;
  return {
    cause: msg`The event stream delivers no "endpoint" event.`,
    fix: msg`The server must send that event first: in TypeScript, call server.connect(transport). If it does, a proxy or a middleware is buffering the stream. ${stopBuffering(latest)}`,
  };
}

function bufferedResponse(latest: HttpExchange): Explanation | undefined {
  if (!sseStreamOf(latest) || !isAccepted(latest) || latest.answer) return undefined;
  const name = intermediaryOf(latest);
  if (!name) return undefined;
  return {
    cause: msg`The server accepted the request, but no answer comes on the event stream. Perhaps ${name}, in front of the server, is buffering it.`,
    fix: msg`${stopBuffering(latest)} If that does not help, look in the server's log.`,
  };
}

function sseAnswersPost({ method, endpoint }: HttpExchange): Explanation | undefined {
  if (method !== 'POST' || endpoint === undefined) return undefined;
  return {
    cause: msg`The server speaks HTTP+SSE, but opens its event stream for a POST too.`,
    fix: msg`Serve this path for GET only, so that clients can detect the transport. Until then, choose the transport sse (--transport sse).`,
  };
}

function silentOwnProxy(latest: HttpExchange): Explanation | undefined {
  const url = new URL(latest.url);
  const proxy = proxyFor(url);
  if (!proxy || latest.opening?.some(({ status }) => status)) return undefined;
  return {
    cause: msg`No response has come from ${url.host} through ${describeProxy(proxy)}.`,
    fix: msg`Either the proxy or the server is not responding. ${howToBypass(url)}`,
  };
}

function stopBuffering(exchange: HttpExchange): string {
  return msg`Turn off buffering for this path, or have the server send the header \`X-Accel-Buffering: no\` with the stream.${nginxAdvice(exchange, 'proxy_buffering off;')}`;
}
