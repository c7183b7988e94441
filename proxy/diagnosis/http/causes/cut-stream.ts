import { msg } from '@/lib/i18n/text';
import { formatDuration } from '@/lib/text/units';
import { isEventStream } from '@/proxy/http/exchange';
import type { HttpCause } from '../cause';
import { nginxAdvice, intermediaryOf } from '../intermediary';

/** Read timeouts are at least one second. This value allows for timer error. */
const SHORTEST_TIMEOUT_MS = 900;

/** A stream broke after a silence. From outside, a proxy's timeout and a crash look the same. */
export const cutStream: HttpCause = (exchange) => {
  const { error, quietMs = 0 } = exchange;
  const name = intermediaryOf(exchange);
  if (!name || !error || !isEventStream(exchange) || quietMs < SHORTEST_TIMEOUT_MS)
    return undefined;
  const silence = formatDuration(Math.round(quietMs / 1000) * 1000);
  const raise =
    msg`If the read timeout of ${name} is ${silence}, raise it.` +
    nginxAdvice(exchange, 'proxy_read_timeout 1h;');
  return {
    cause: msg`The event stream, which passes through ${name}, was cut after ${silence} without data.`,
    fix: msg`${raise} Otherwise the server has stopped: look in its log.`,
  };
};
