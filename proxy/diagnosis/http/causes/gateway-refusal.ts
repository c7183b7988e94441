import { msg } from '@/lib/i18n/text';
import { sentHeader } from '@/proxy/http/exchange';
import type { HttpCause } from '../cause';
import { intermediaryOf } from '../intermediary';

/** nginx and its forks name themselves in their error pages, unlike the server behind them. */
const SIGNED_PAGE = /<center>(?:nginx|openresty|tengine|cloudflare)/i;

/** A gateway in front of the server refused the request. */
export const gatewayRefusal: HttpCause = (exchange) => {
  const { status, url, headers, body = '' } = exchange;
  const name = intermediaryOf(exchange) ?? msg`a gateway`;
  if (headers?.get('cf-mitigated') === 'challenge') {
    return {
      cause: msg`Cloudflare answers with a browser challenge, which no MCP client can pass (HTTP ${status ?? 0}).`,
      fix: msg`Exempt the MCP path from Cloudflare's challenges and bot protection.`,
    };
  }
  if (status === 400 && /plain HTTP request was sent to HTTPS port/i.test(body)) {
    return {
      cause: msg`This port of ${name} takes only HTTPS.`,
      fix: msg`Use https:// in place of http://.`,
      suggestedUrl: url.replace(/^http:/, 'https:'),
    };
  }
  const challenge = headers?.get('www-authenticate') ?? '';
  if (status === 401 && /^basic\b/i.test(challenge) && !/\bbearer\b/i.test(challenge)) {
    const challenger = SIGNED_PAGE.test(body)
      ? msg`${name}, in front of the server,`
      : msg`the server`;
    const wasSent = sentHeader(exchange, 'authorization')?.startsWith('Basic ');
    return {
      cause: wasSent
        ? msg`The request was stopped because ${challenger} refused the user name and password (HTTP 401).`
        : msg`The request was stopped because ${challenger} asks for a user name and password (HTTP 401).`,
      fix: msg`Put them into the address, as USER:PASSWORD@ before the host name. This is Basic authentication, so an OAuth sign-in does not help.`,
    };
  }
  if ((status !== 401 && status !== 403) || !SIGNED_PAGE.test(body)) return undefined;
  if (/\bbearer\b/i.test(challenge)) return undefined;
  return {
    cause: msg`The request was refused by ${name}, in front of the server (HTTP ${status}).`,
    fix: msg`The error log of ${name} names the access rule. Allow this client's address, and the methods POST, GET and DELETE.`,
  };
};
