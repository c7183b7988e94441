import { english, msg } from '@/lib/i18n/text';
import type { HttpCause } from '../cause';
import { nginxAdvice, intermediaryOf } from '../intermediary';

/** The body of a 413 shows which component set the limit. */
export const bodyTooLarge: HttpCause = (exchange) => {
  const { status, body = '' } = exchange;
  if (status !== 413) return undefined;
  if (/PayloadTooLargeError|<pre>Payload Too Large/.test(body)) {
    return {
      cause: msg`The request is larger than Express's JSON parser allows, which is 100 kB by default (HTTP 413).`,
      fix: msg`Raise its limit: \`express.json({ limit: '50mb' })\`. createMcpExpressApp() has a parser with the default limit, so use express() and hostHeaderValidation() in its place.`,
    };
  }
  if (body === english`Request body too large`) {
    return {
      cause: msg`The request is larger than the Python SDK allows, which is 4 MiB by default (HTTP 413).`,
      fix: msg`Pass \`max_request_body_size=50_000_000\` to FastMCP(…) in mcp 1, or to mcp.run(…) in mcp 2. In fastmcp 4, pass it to mcp.http_app(…), and serve that app with uvicorn. fastmcp 3 has no such setting.`,
    };
  }
  const name = intermediaryOf(exchange);
  if (name && /<center>/.test(body)) {
    return {
      cause: msg`The request is larger than ${name} allows, so it did not reach the server (HTTP 413).`,
      fix: msg`Raise that limit.` + nginxAdvice(exchange, 'client_max_body_size 50m;'),
    };
  }
  return {
    cause: msg`The request is larger than the server or ${name ?? msg`a gateway`} allows (HTTP 413).`,
    fix: msg`Raise the limit on the size of a body, or send less.`,
  };
};
