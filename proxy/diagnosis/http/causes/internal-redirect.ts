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
  return {
    cause: msg`You connected to ${requested.origin}, but the server redirects to ${isInner ? msg`its internal address` : 'plain HTTP'}, ${target.origin}${target.pathname} (HTTP ${exchange.status ?? 0}).`,
    fix: msg`${isNewPath ? `${msg`Connect to ${intended}.`} ` : ''}To repair the redirect, redirect to a path only, or configure the proxy to forward Host and X-Forwarded-Proto.${nginxAdvice(exchange, headers)}`,
    suggestedUrl: isNewPath ? intended + requested.search : undefined,
  };
};
