import { msg } from '@/lib/i18n/text';
import { joinedByAnd } from '@/lib/text/conjunctions';
import { redirectOf } from '@/proxy/http/exchange';
import { isInternal, isPlainPath } from '../addresses';
import type { HttpCause } from '../cause';
import { nginxAdvice } from '../intermediary';

/**
 * A framework redirects to add or drop a trailing slash, and builds the URL from the request.
 * Behind a proxy, that URL can lack the public scheme, host or path prefix.
 */
export const slashRedirect: HttpCause = (exchange) => {
  const target = redirectOf(exchange);
  if (!target || target.pathname === '/') return undefined;
  const requested = new URL(exchange.url);
  const hasSlash = requested.pathname.endsWith('/');
  const intended = new URL(requested);
  intended.pathname = hasSlash ? requested.pathname.slice(0, -1) : `${requested.pathname}/`;
  if (!intended.pathname.endsWith(target.pathname)) return undefined;

  const prefix = intended.pathname.slice(0, -target.pathname.length);
  const isUpgrade = requested.protocol === 'http:' && target.protocol === 'https:';
  const isOwnHost = target.hostname === requested.hostname || isInternal(target);
  if (isUpgrade || !isOwnHost || !isPlainPath(prefix)) return undefined;
  const losesScheme = target.protocol !== requested.protocol;
  const losesHost = target.host !== requested.host;
  const lost = [
    losesScheme && 'https',
    losesHost && msg`the host ${requested.host}`,
    prefix && msg`the prefix ${prefix}`,
  ].flatMap((part) => part || []);
  if (lost.length === 0) return undefined;

  const remedies = [
    losesScheme &&
      `${msg`Configure the proxy to send X-Forwarded-Proto.` + nginxAdvice(exchange, 'proxy_set_header X-Forwarded-Proto $scheme;')} ${msg`uvicorn trusts that header only from 127.0.0.1, or from the addresses in FORWARDED_ALLOW_IPS.`}`,
    losesHost &&
      msg`Configure the proxy to forward the Host header, and allow that host in the server.${nginxAdvice(exchange, 'proxy_set_header Host $http_host;')}`,
    prefix &&
      msg`Tell the server its prefix. In Python, serve the app with the uvicorn command, and add \`--root-path ${prefix}\`.`,
  ].filter(Boolean);
  const [address, status] = [target.origin + target.pathname, exchange.status ?? 0];
  const workaround = hasSlash
    ? msg`Drop the slash yourself: connect to ${intended.origin + intended.pathname}.`
    : msg`Add the slash yourself: connect to ${intended.origin + intended.pathname}.`;
  return {
    cause: hasSlash
      ? msg`The server redirects to ${address} to drop the trailing slash, and that address loses ${joinedByAnd(lost)} (HTTP ${status}).`
      : msg`The server redirects to ${address} to add a trailing slash, and that address loses ${joinedByAnd(lost)} (HTTP ${status}).`,
    fix: [workaround, msg`The redirect itself can be repaired too.`, ...remedies].join(' '),
    suggestedUrl: intended.href,
  };
};
