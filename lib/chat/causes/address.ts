import { msg } from '@/lib/i18n/text';
import { API_KINDS, type ApiKind } from '@/lib/model/api';
import { apiNamed, APIS } from '@/lib/model/apis';
import { providerAt } from '@/lib/model/providers';
import { ResponseReader } from '@/lib/model/response-reader';
import { joinedByOr } from '@/lib/text/conjunctions';
import { excerpt } from '@/lib/text/plain';
import { headerOf, type Cause, type Refusal } from './refusal';

const URL_LENGTH = 200;

export const redirect: Cause = (refusal) => {
  const { status, request, provider } = refusal;
  const location = status >= 300 && status < 400 ? headerOf(refusal, 'location') : undefined;
  const target = location === undefined ? null : URL.parse(location, request.url);
  if (!target) return undefined;
  const base = baseOf(target, request.api);
  const advice = base
    ? msg`If you trust that address, set the base URL to ${base}`
    : msg`Check the base URL.`;
  return {
    cause: msg`${provider} redirects to ${excerpt(target.origin + target.pathname, URL_LENGTH)} (HTTP ${status}).`,
    fix: msg`No redirect is followed, so that the key goes nowhere else. ${advice}`,
  };
};

export const wrongAddress: Cause = (refusal) => {
  const { status, said, isHtml, provider, request } = refusal;
  // LM Studio answers an unknown path with HTTP 200.
  const isMissing = status === 404 || status === 405 || said.includes('Unexpected endpoint');
  // A 404 that speaks of a model or a provider's own routing need not be about the path.
  if (isMissing ? /\bmodel\b|No endpoints/i.test(said) : !isHtml || status >= 300) return undefined;
  const path = URL.parse(request.url)?.pathname ?? '';
  const api = apiNamed(request.api)?.title;
  const missing = api
    ? msg`${provider} has no ${api} API at ${path}.`
    : msg`${provider} has no model API at ${path}.`;
  return {
    cause: isMissing ? missing : msg`${provider} serves a web page at ${path}, not a model's API.`,
    fix: addressAdvice(refusal),
  };
};

function addressAdvice({ request: { url, api } }: Refusal): string {
  const [known, base = ''] = [providerAt(url), baseOf(URL.parse(url), api)];
  const ending = /\/(?:chat\/completions|messages|responses)$/.exec(base)?.[0];
  if (ending)
    return msg`The path is added to the base URL, so leave out ${ending}: set it to ${base.slice(0, -ending.length)}`;
  if (known && known.api !== api) return msg`Set the API to ${known.api} (--api ${known.api}).`;
  if (known && known.baseUrl !== base) return msg`Set the base URL to ${known.baseUrl}`;
  const others = API_KINDS.filter((kind) => kind !== api).map((kind) => `--api ${kind}`);
  const otherApi = msg`If the server speaks another API, choose that one (${joinedByOr(others)}).`;
  return /\/v\d\w*(?:\/|$)/.test(URL.parse(url)?.pathname ?? '')
    ? msg`Check the base URL. ${otherApi}`
    : msg`Most base URLs end in /v1, so try ${base}/v1 first. ${otherApi}`;
}

/** The base URL of an endpoint, without a query or a password. */
function baseOf(url: URL | null, api: string | undefined): string | undefined {
  const [path, own] = [apiNamed(api)?.path, url?.pathname.replace(/\/$/, '')];
  if (!url || !path || !own?.endsWith(path)) return undefined;
  return excerpt(url.origin + own.slice(0, -path.length), URL_LENGTH);
}

export const gatewayPage: Cause = ({ status, isHtml, provider }) => {
  if (!isHtml || (status !== 401 && status !== 403)) return undefined;
  return {
    cause: msg`${provider} refused the request with a web page (HTTP ${status}), as a gateway or a firewall does.`,
    fix: msg`Check the base URL, and whether this network may reach it. For Basic authentication, put USER:PASSWORD@ before the host name.`,
  };
};

export const otherApi: Cause = ({ status, said, provider, request, reader }) => {
  const kind = /(?:use|only supported in) \/?v1\/responses/i.test(said)
    ? 'responses'
    : API_KINDS.find((other) => status < 300 && isWrittenIn(other, reader?.start ?? ''));
  if (!kind || kind === request.api) return undefined;
  return {
    cause: said
      ? msg`${provider} takes this request only in the ${APIS[kind].title} API.`
      : msg`${provider} answers in the ${APIS[kind].title} API.`,
    fix: msg`Set the API to ${kind} (--api ${kind}).`,
  };
};

function isWrittenIn(kind: ApiKind, start: string): boolean {
  const reader = new ResponseReader(APIS[kind].createReader(''));
  reader.read(start);
  reader.end();
  return reader.hasContent;
}
