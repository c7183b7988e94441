import { english, msg } from '@/lib/i18n/text';
import type { HttpExchange } from '@/proxy/http/exchange';

const NGINX = 'nginx';

/** Each proxy's name, and its pattern in a response's Server or Via header. */
const SIGNATURES: [name: string, signature: RegExp][] = [
  [NGINX, /nginx|openresty|tengine/i],
  ['Apache', /apache(?!-coyote| tomcat)/i],
  ['Caddy', /caddy/i],
  ['Envoy', /envoy/i],
  ['Kong', /kong/i],
  ['APISIX', /apisix/i],
  ['IIS', /microsoft-iis/i],
  ['Cloudflare', /cloudflare/i],
  ['CloudFront', /cloudfront/i],
  [msg`an AWS load balancer`, /awselb/i],
  [english`Azure Application Gateway`, /azure-application-gateway/i],
];

/** The reverse proxy or gateway that a response's own headers name. */
export function intermediaryIn({ headers }: HttpExchange): string | undefined {
  if (!headers) return undefined;
  const named = `${headers.get('server') ?? ''} ${headers.get('via') ?? ''}`;
  const [name] = SIGNATURES.find(([, signature]) => signature.test(named)) ?? [];
  if (name) return name;
  if (headers.has('x-amz-apigw-id') || headers.has('apigw-requestid')) return 'AWS API Gateway';
  return headers.has('via') ? msg`a proxy` : undefined;
}

/** The proxy or gateway named by this response, or by one of the connection's first responses. */
export function intermediaryOf(exchange: HttpExchange): string | undefined {
  return [exchange, ...(exchange.opening ?? [])].map(intermediaryIn).find(Boolean);
}

/** nginx advice to append to a fix. Empty if the proxy is known not to be nginx. */
export function nginxAdvice(exchange: HttpExchange, directives: string): string {
  const name = intermediaryOf(exchange) ?? NGINX;
  return name === NGINX ? ` ${msg`In nginx, set \`${directives}\` in the location.`}` : '';
}
