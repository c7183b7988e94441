import { msg } from '@/lib/i18n/text';
import { formatDuration } from '@/lib/text/units';
import { earlierThan, isAccepted } from '@/proxy/http/exchange';
import type { HttpCause } from '../cause';
import { nginxAdvice, intermediaryOf } from '../intermediary';

/** The statuses from 520 up are Cloudflare's own. */
const NO_CONNECTION = [502, 520, 521, 522, 523];
const TIMED_OUT = [504, 524];

/** A gateway answered in place of a server that it could not reach, or that took too long. */
export const gatewayFailure: HttpCause = (exchange) => {
  const { status = 0, quietMs, answer, body = '' } = exchange;
  if (answer) return undefined;
  const name = intermediaryOf(exchange) ?? msg`a gateway`;
  const hasWorked = earlierThan(exchange).some(isAccepted);
  const checkAddress = msg`Check that the server is running, and that ${name} passes requests to the address at which it listens. In a container, it must listen on 0.0.0.0.`;
  if (TIMED_OUT.includes(status)) {
    const raise = msg`Raise the read timeout of ${name}; --timeout does not change it.${nginxAdvice(exchange, 'proxy_read_timeout 1h;')}`;
    return {
      cause:
        quietMs === undefined
          ? msg`In front of the server, ${name} stopped waiting for an answer (HTTP ${status}).`
          : msg`In front of the server, ${name} stopped waiting for an answer after ${formatDuration(quietMs)} (HTTP ${status}).`,
      fix: hasWorked ? raise : msg`${checkAddress} The server may also be just slow. ${raise}`,
    };
  }
  if (NO_CONNECTION.includes(status)) {
    const readLogs = msg`The server may have crashed or restarted: look in its log, and in the error log of ${name}.`;
    return {
      cause: msg`The request from ${name} to the server behind it failed (HTTP ${status}).`,
      fix: hasWorked ? readLogs : `${checkAddress} ${readLogs}`,
    };
  }
  if (
    status !== 503 ||
    !/no healthy upstream|upstream connect error|no (?:available )?server/i.test(body)
  )
    return undefined;
  return {
    cause: msg`In front of the server, ${name} finds no instance that answers (HTTP 503).`,
    fix: msg`${checkAddress} A health check needs a path of its own, as the MCP path refuses a plain GET.`,
  };
};
