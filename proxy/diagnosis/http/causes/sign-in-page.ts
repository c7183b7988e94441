import { msg } from '@/lib/i18n/text';
import { mediaTypeOf, redirectOf, type HttpExchange } from '@/proxy/http/exchange';
import type { HttpCause } from '../cause';

const SIGN_IN_PATH = /\b(?:log[_-]?in|sign[_-]?in|sso|saml2?|authorize|oauth2\/start)\b/i;
const SIGN_IN_FORM = /type=["']?password|<title>[^<]{0,200}(?:log ?in|sign ?in|登录)/i;
const FIX = msg`An MCP client cannot fill in a web page. Exempt the MCP path from that sign-in, and let the server answer 401 itself. Or send a credential that the gateway takes, such as a service token or its cookie, as a header (--header).`;

/** A single sign-on gateway or a captive portal expects a person with a browser. */
export const signInPage: HttpCause = (exchange) => {
  const { status = 0, url } = exchange;
  const target = redirectOf(exchange);
  if (target && isSignInAddress(target) && !isSignInAddress(new URL(url))) {
    return {
      cause: msg`The request is redirected to a sign-in page, ${target.origin + target.pathname} (HTTP ${status}).`,
      fix: FIX,
    };
  }
  if (!showsSignInForm(exchange)) return undefined;
  return { cause: msg`A sign-in page answers in place of the server (HTTP ${status}).`, fix: FIX };
};

function isSignInAddress({ hostname, pathname, searchParams }: URL): boolean {
  return SIGN_IN_PATH.test(hostname + pathname) || searchParams.has('redirect_uri');
}

function showsSignInForm(exchange: HttpExchange): boolean {
  const { status = 0, headers, body = '' } = exchange;
  if (![200, 401, 403, 511].includes(status) || headers?.has('www-authenticate')) return false;
  return mediaTypeOf(exchange) === 'text/html' && SIGN_IN_FORM.test(body);
}
