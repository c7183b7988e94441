import { codeOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { HttpExchange } from '@/proxy/http/exchange';
import type { Explanation } from './cause';

export const NO_TLS = /WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG|EPROTO/;
export const NO_SUCH_HOST = /ENOTFOUND|EAI_AGAIN/;
export const UNREACHABLE = /TIMEDOUT|TIMEOUT|UNREACH/;

/** The fallback explanation, from the network error alone. */
export function explainNetworkError({ url, error }: HttpExchange): Explanation {
  const { host, hostname } = new URL(url);
  const code = codeOf(error) ?? '';
  if (code === 'ECONNREFUSED') {
    return {
      cause: msg`Nothing is listening at ${host}: the connection was refused.`,
      fix: msg`Start the server, and check that this is the port that it prints.`,
    };
  }
  if (NO_SUCH_HOST.test(code)) {
    return {
      cause: msg`The host name ${hostname} was not found.`,
      fix: msg`Check its spelling, and your network or VPN.`,
    };
  }
  if (NO_TLS.test(code)) {
    return {
      cause: msg`${host} does not speak TLS.`,
      fix: msg`Use http:// in place of https://.`,
      suggestedUrl: url.replace(/^https/, 'http'),
    };
  }
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID' || code === 'CERT_HAS_EXPIRED') {
    return {
      cause:
        code === 'CERT_HAS_EXPIRED'
          ? msg`The TLS certificate of ${host} has expired.`
          : msg`The TLS certificate of ${host} is for another host name.`,
      fix: msg`Give the server, or the proxy in front of it, a valid certificate for ${hostname}. To connect anyway, accept any certificate from this server (--insecure).`,
    };
  }
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    return {
      cause: msg`The TLS certificate of ${host} is not trusted.`,
      fix: msg`Give the certificate file of its CA (--ca-file), or accept any certificate from this server alone (--insecure). Both are also in the server's settings.`,
    };
  }
  if (UNREACHABLE.test(code)) {
    return {
      cause: msg`${host} cannot be reached.`,
      fix: msg`Check the address, and any firewall or VPN on the way.`,
    };
  }
  const checkLog = msg`The server may have crashed or restarted: check its log.`;
  return {
    cause: msg`The connection to ${host} broke off.`,
    fix: url.startsWith('http:') ? msg`${checkLog} If it serves HTTPS, use https://.` : checkLog,
  };
}
