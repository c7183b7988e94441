import { msg } from '@/lib/i18n/text';
import { earlierThan, redirectOf } from '@/proxy/http/exchange';
import type { HttpCause } from '../cause';
import { nginxAdvice } from '../intermediary';

/** The same request was sent to the same place twice, and redirected in the same way. */
export const redirectLoop: HttpCause = (exchange) => {
  const target = redirectOf(exchange);
  if (!target) return undefined;
  const { url, method, rpcMethod, headers, status = 0 } = exchange;
  // A balancer may redirect to the same address once, to set its cookie.
  const isToItself = target.href === url && !headers?.has('set-cookie');
  const leadsBack = earlierThan(exchange).some(
    (earlier) =>
      earlier.url === target.href &&
      earlier.method === method &&
      earlier.rpcMethod === rpcMethod &&
      redirectOf(earlier) !== undefined,
  );
  if (!isToItself && !leadsBack) return undefined;
  return {
    cause: msg`The redirects go round in a loop (HTTP ${status}).`,
    fix: isToItself
      ? msg`A server that insists on HTTPS does this behind a proxy that terminates TLS. Configure the proxy to send X-Forwarded-Proto, and the server to trust it.${nginxAdvice(exchange, 'proxy_set_header X-Forwarded-Proto $scheme;')}`
      : msg`Each address above leads to the next. If a proxy adds a trailing slash that the server drops, make them agree on one path.`,
  };
};
