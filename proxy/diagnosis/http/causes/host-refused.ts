import { english, msg } from '@/lib/i18n/text';
import type { HttpCause } from '../cause';
import { intermediaryOf } from '../intermediary';

/** By default, the SDKs' DNS rebinding protection allows only loopback host names. */
export const hostRefused: HttpCause = (exchange) => {
  const { status = 0, url, body = '' } = exchange;
  const bodyBlamesHost = [400, 403].includes(status) && /Invalid Host\b/i.test(body);
  if (status !== 421 && !bodyBlamesHost) return undefined;
  const requested = new URL(url);
  // Only the TypeScript SDK says which name it got, and a proxy may have changed that.
  const [, received] = /Invalid Host(?: header)?: ([\w.:[\]-]+)/.exec(body) ?? [];
  const name = intermediaryOf(exchange);
  const mayDiffer =
    name && !received
      ? ` ${msg`If ${name} sends another Host, allow that one: the server's log names it.`}`
      : '';
  return {
    cause: msg`The server does not accept the host name ${received ?? requested.host} (HTTP ${status}).`,
    fix: msg`Its DNS rebinding protection allows only other host names. ${howToAllow(received, requested.hostname, body) + mayDiffer}`,
  };
};

function howToAllow(received: string | undefined, hostname: string, body: string): string {
  // A list of allowed hosts replaces the default one, so it has to name loopback again.
  const list = (...hosts: string[]): string =>
    JSON.stringify([...new Set(hosts)]).replaceAll(',', ', ');
  if (received)
    return msg`Allow this host: pass \`allowedHosts: ${list(received, 'localhost', '127.0.0.1')}\` to createMcpExpressApp(…), or wherever the allowed hosts are set.`;
  if (body === english`Invalid Host header`)
    return msg`Add \`from mcp.server.transport_security import TransportSecuritySettings\`, and pass \`transport_security=TransportSecuritySettings(allowed_hosts=${list(hostname, `${hostname}:*`, 'localhost:*', '127.0.0.1:*')})\` to FastMCP(…) in mcp 1, or to mcp.run(…) in mcp 2.`;
  if (body === 'Misdirected Request')
    return msg`In FastMCP, pass \`allowed_hosts=${list(hostname)}\` to mcp.run(…).`;
  return msg`Connect by one of those names, or add ${hostname} to its allowed hosts.`;
}
