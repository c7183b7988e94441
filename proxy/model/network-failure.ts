import type { ModelExchange } from '@/lib/chat/exchange';
import type { Diagnosis } from '@/lib/diagnosis';
import { codeOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { FRAME_LIMIT } from '@/lib/limits';
import { providerAt } from '@/lib/model/providers';
import { isLoopbackHost } from '@/lib/target/loopback';
import { formatDuration } from '@/lib/text/units';
import type { Explanation } from '@/proxy/diagnosis/http/cause';
import { describeProxy, ownProxy } from '@/proxy/diagnosis/http/causes/own-proxy';
import { evidenceOf } from '@/proxy/diagnosis/http/evidence';
import { explainNetworkError, UNREACHABLE } from '@/proxy/diagnosis/http/network-error';
import { proxyFor } from '@/proxy/http/environment-proxy';
import type { HttpExchange } from '@/proxy/http/exchange';
import { FrameTooLargeError } from '@/proxy/io/line-splitter';
import type { ModelEnding } from '@/proxy/pipeline/model-recorder';
import { STALL_VARIABLE } from './stall-limit';

const CUT_CONNECTION = /^(?:ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH)$/;

const HOW_TO_START = new Map([
  ['ollama', msg`Open the Ollama app, or run \`ollama serve\`.`],
  ['lmstudio', msg`Start the server in LM Studio's Developer tab, or run \`lms server start\`.`],
]);

export function stalled(exchange: ModelExchange, ms: number): ModelEnding {
  return {
    diagnosis: {
      cause: describeSilence(exchange, formatDuration(ms)),
      evidence: evidenceOf([httpExchangeOf(exchange)]),
      fix: msg`Try again. To wait longer for a slow model, set ${STALL_VARIABLE}=${Math.max(ms * 5, 600_000)} and start again.`,
    },
  };
}

function describeSilence({ request, firstTokenMs }: ModelExchange, duration: string): string {
  const url = new URL(request.url);
  const proxy = proxyFor(url);
  const sender = proxy ? msg`${url.host}, through ${describeProxy(proxy)},` : url.host;
  return firstTokenMs === undefined
    ? msg`${sender} sent nothing for ${duration}.`
    : msg`${sender} sent nothing for ${duration} in the middle of its reply.`;
}

export function disconnected(exchange: ModelExchange, error: unknown): ModelEnding {
  const diagnosis = diagnoseNetwork({ ...httpExchangeOf(exchange), error });
  return CUT_CONNECTION.test(codeOf(error) ?? '') ? { diagnosis, transient: true } : { diagnosis };
}

export function diagnoseNetwork(failed: HttpExchange): Diagnosis {
  const { cause, fix } = ownProxy(failed) ?? explain(failed);
  return { cause, evidence: evidenceOf([failed]), fix };
}

function httpExchangeOf({ request: { url }, response }: ModelExchange): HttpExchange {
  return { method: 'POST', url, status: response?.status, row: undefined, hadSession: false };
}

/** Where the advice for an MCP server would not help with a model, this gives its own. */
function explain(failed: HttpExchange): Explanation {
  const { url, status, error } = failed;
  const [{ host, hostname }, code] = [new URL(url), codeOf(error) ?? ''];
  if (error instanceof FrameTooLargeError) {
    return {
      cause: msg`The response from ${host} passed ${FRAME_LIMIT}.`,
      fix: msg`Check that this is a model's API. If it is, limit the length of replies in its server.`,
    };
  }
  if (status !== undefined) {
    return {
      cause: msg`The response from ${host} broke off before the reply was complete.`,
      fix: isLoopbackHost(hostname)
        ? msg`Try again. The model's server may have crashed or run out of memory: look in its log.`
        : msg`Try again. If it goes on, check your network, and any proxy on the way.`,
    };
  }
  const { cause, fix } = explainNetworkError(failed);
  if (/SELF_SIGNED|UNABLE_TO_(?:VERIFY|GET_ISSUER)/.test(code))
    return {
      cause,
      fix: msg`Set NODE_EXTRA_CA_CERTS to its CA's certificate file, and start again.`,
    };
  if (code.includes('CERT'))
    return { cause, fix: msg`Check the base URL, and this machine's clock.` };
  if (code === 'ECONNREFUSED' && isLoopbackHost(hostname))
    return { cause, fix: HOW_TO_START.get(providerAt(url)?.id ?? '') ?? fix };
  const isBlocked = code === 'ECONNREFUSED' || code === 'ECONNRESET' || UNREACHABLE.test(code);
  if (!isBlocked || isLoopbackHost(hostname)) return { cause, fix };
  return { cause, fix: msg`Check the base URL. If your network needs a proxy, set HTTPS_PROXY.` };
}
