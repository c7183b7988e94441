import { msg } from '@/lib/i18n/text';
import { redirectOf } from '@/proxy/http/exchange';
import { isInternal } from '../addresses';
import type { HttpCause } from '../cause';
import { nginxAdvice, intermediaryOf } from '../intermediary';

/** A server behind a proxy redirects to its internal host, or to plain HTTP. */
export const internalRedirect: HttpCause = (exchange) => {
  const target = redirectOf(exchange);
  if (!target || !/^https?:$/.test(target.protocol)) return undefined;
  const requested = new URL(exchange.url);
  const isSameName = target.hostname === requested.hostname;
  const isBehindProxy = !isInternal(requested) || intermediaryOf(exchange) !== undefined;
  const isInner = !isSameName && isInternal(target) && isBehindProxy;
  const losesTls = isSameName && requested.protocol === 'https:' && target.protocol === 'http:';
  if (!isInner && !losesTls) return undefined;
  const intended = requested.origin + target.pathname;
  const isNewPath = target.pathname !== requested.pathname;
  const headers = 'proxy_set_header Host $http_host; proxy_set_header X-Forwarded-Proto $scheme;';
  const [address, status] = [target.origin + target.pathname, exchange.status ?? 0];
  const repair =
    msg`To repair the redirect, redirect to a path only, or configure the proxy to forward Host and X-Forwarded-Proto.` +
    nginxAdvice(exchange, headers);
  return {
    cause: isInner
      ? msg`You connected to ${requested.origin}, but the server redirects to its internal address, ${address} (HTTP ${status}).`
      : msg`You connected to ${requested.origin}, but the server redirects to plain HTTP, ${address} (HTTP ${status}).`,
    fix: isNewPath ? msg`Connect to ${intended}. ${repair}` : repair,
    suggestedUrl: isNewPath ? intended + requested.search : undefined,
  };
};
