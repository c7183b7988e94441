import { codeOf, messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { proxyFor, variableNamed, type EnvironmentProxy } from '@/proxy/http/environment-proxy';
import type { HttpExchange } from '@/proxy/http/exchange';
import type { Explanation, HttpCause } from '../cause';
import { NO_SUCH_HOST, NO_TLS, UNREACHABLE } from '../network-error';

const GATEWAY_STATUSES = [502, 503, 504];

/** The user's own HTTP proxy failed, so the request may never have reached the server. */
export const ownProxy: HttpCause = (exchange) => {
  const url = new URL(exchange.url);
  const proxy = proxyFor(url);
  if (!proxy) return undefined;
  const { variable } = proxy;
  if (!proxy.url) {
    return {
      cause: msg`The variable ${variable} is not a valid proxy URL.`,
      fix: msg`Set ${variable} to http://HOST:PORT or socks5://HOST:PORT, or unset it.`,
    };
  }
  const status = statusFromProxy(exchange);
  if (status === undefined) return explainNoResponse(exchange, proxy);
  const named = describeProxy(proxy);
  if (status === 407) {
    return {
      cause: proxy.url.username
        ? msg`The request was stopped by ${named}, which refused your user name and password (HTTP 407).`
        : msg`The request was stopped by ${named}, which asks for a user name and password (HTTP 407).`,
      fix: msg`Set ${variable} to ${proxy.url.protocol}//USER:PASSWORD@${proxy.url.host}, with special characters percent-encoded. ${howToBypass(url)}`,
    };
  }
  // Without a tunnel, the status may also have come from a gateway beyond the proxy.
  const unreached =
    exchange.status === undefined
      ? msg`The request went to ${named}, which could not reach ${url.host} (HTTP ${status}).`
      : msg`The request went to ${named}, which most likely could not reach ${url.host} (HTTP ${status}).`;
  return {
    cause:
      status >= 500
        ? unreached
        : msg`The request was stopped by ${named}, which refuses to connect to ${url.host} (HTTP ${status}).`,
    fix: msg`${howToBypass(url)} Otherwise check that the proxy is able and allowed to reach the server.`,
  };
};

export function describeProxy({ url, variable }: EnvironmentProxy): string {
  return msg`your HTTP proxy ${url?.host ?? ''} (from ${variable})`;
}

export function howToBypass({ hostname }: URL): string {
  return msg`To bypass the proxy, add ${hostname} to ${variableNamed('no_proxy')}.`;
}

function statusFromProxy(exchange: HttpExchange): number | undefined {
  const { url, status, headers, error } = exchange;
  if (status === undefined) {
    // undici reports a refused CONNECT, and any 407, only in an error's message.
    const [, refusal] = /^Proxy .*?\((\d{3})\)/.exec(messageOf(error)) ?? [];
    return refusal === undefined ? undefined : Number(refusal);
  }
  // Inside a TLS tunnel, no response can come from the proxy.
  if (url.startsWith('https:')) return undefined;
  if (status === 407 || headers?.has('x-squid-error')) return status;
  const serverHeader = headers?.get('server') ?? '';
  if (/tinyproxy/i.test(serverHeader)) return status;
  return GATEWAY_STATUSES.includes(status) && serverHeader === '' ? status : undefined;
}

function explainNoResponse(
  exchange: HttpExchange,
  proxy: EnvironmentProxy,
): Explanation | undefined {
  const { status, error } = exchange;
  const [url, code, named] = [new URL(exchange.url), codeOf(error) ?? '', describeProxy(proxy)];
  if (status !== undefined || error === undefined || /CERT|SIGN/.test(code)) return undefined;
  // We connect only to the proxy, so these errors cannot be about the server.
  if (code === 'ECONNREFUSED' || NO_SUCH_HOST.test(code) || UNREACHABLE.test(code)) {
    return {
      cause: msg`The request did not get as far as the server, because ${named} cannot be reached.`,
      fix: msg`Start the proxy, or correct or unset ${proxy.variable}. ${howToBypass(url)}`,
    };
  }
  if (NO_TLS.test(code)) {
    if (proxy.url?.protocol !== 'https:') return undefined;
    return {
      cause: msg`The request did not get as far as the server, because ${named} does not speak TLS.`,
      fix: msg`Set ${proxy.variable} to http://${proxy.url.host}. That scheme describes the proxy, even if the server uses https.`,
    };
  }
  return {
    cause: msg`The connection to ${url.host} through ${named} broke off.`,
    fix: msg`The proxy may be unable to reach the server: look in its log. ${howToBypass(url)}`,
  };
}
