import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { headerIn } from '@/lib/protocol/transport';

/** Cloudflare sets these cookies on any site, and does not use them to choose an instance. */
const NOT_FOR_ROUTING = /^(?:__cf_bm|_cfuvid)=/;

export const httpStickyCookie: Rule = {
  id: 'http-sticky-cookie',
  severity: 'warning',
  message: msg`A session may depend on a cookie`,
  fix: msg`If a load balancer routes by this cookie, route by the client's address instead (\`ip_hash;\` in nginx), or make the server stateless. If nothing needs the cookie, silence this rule.`,
  sources: [specification('basic/transports#session-management')],
  watch(report) {
    let cookie: string | undefined;
    let hasSession = false;
    let isReported = false;
    const reportOnce = (): void => {
      if (isReported || !hasSession || cookie === undefined) return;
      isReported = true;
      report(
        msg`The server, or a load balancer in front of it, sets ${cookie}. Many hosts do not send cookies back, because the TypeScript SDK's client does not store them.`,
      );
    };
    return {
      httpResponse({ responseHeaders = [], acceptsStream }) {
        // Every MCP request accepts a stream. Other requests belong to a sign-in.
        if (isReported || !acceptsStream) return;
        hasSession ||= headerIn(responseHeaders, 'mcp-session-id') !== undefined;
        for (const [header, value] of responseHeaders) {
          if (header.toLowerCase() !== 'set-cookie' || NOT_FOR_ROUTING.test(value)) continue;
          const [name] = /^[\w.-]{1,64}(?==)/.exec(value) ?? [];
          cookie ??= name ? msg`the cookie ${name}` : msg`a cookie`;
        }
        reportOnce();
      },
      text({ event }) {
        if (event.kind !== 'http-body' || event.sse?.event !== 'endpoint') return;
        hasSession = true;
        reportOnce();
      },
    };
  },
};
