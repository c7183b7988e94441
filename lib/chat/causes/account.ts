import { english, msg } from '@/lib/i18n/text';
import { providerAt, PROVIDERS } from '@/lib/model/providers';
import { formatDuration } from '@/lib/text/units';
import type { Cause } from './refusal';
import { retryAfterMs } from './retry-after';

const NO_BALANCE =
  /insufficient[ _](?:account )?(?:balance|credits)|balance is (?:too low|insufficient)|billing_error|Arrearage|余额不足|欠费/i;
/** Gemini answers a bad key with HTTP 400. */
const BAD_KEY =
  /API key (?:not valid|expired)|pass a valid API key|(?:invalid|incorrect)[ _-](?:x-)?api[ _-]?key|Missing (?:or invalid )?Authorization header/i;
const BAD_REGION =
  /unsupported_country|location is not supported|not (?:available|supported) in your (?:region|country)/i;

export const emptyBalance: Cause = ({ status, said, provider, request }) => {
  // Qwen gives OpenAI's code for an empty balance when it only limits the tokens per minute.
  const isOutOfQuota =
    said.includes('insufficient_quota') && !providerAt(request.url)?.id.startsWith('qwen');
  if (status !== 402 && !isOutOfQuota && !NO_BALANCE.test(said)) return undefined;
  return {
    cause: msg`The account at ${provider} has too little credit or quota left.`,
    fix: msg`Add credit to the account, or choose another model. Waiting does not help.`,
  };
};

export const refusedRegion: Cause = ({ said, provider }) => {
  if (!BAD_REGION.test(said)) return undefined;
  return {
    cause: msg`${provider} does not serve this model in the region that the request came from.`,
    fix: msg`Choose another provider. If your requests should go through a proxy, set HTTPS_PROXY.`,
  };
};

export const refusedKey: Cause = ({ status, said, isHtml, provider, request }) => {
  if (isHtml || (status !== 401 && !BAD_KEY.test(said))) return undefined;
  const { keyFrom, url, headers } = request;
  const known = providerAt(url);
  const variable = known?.variables[0] ?? 'MCP_INSPECT_API_KEY';
  if (keyFrom !== undefined) {
    return {
      cause: msg`${provider} refused the key from ${keyFrom}.`,
      fix: msg`Replace it with a valid key for ${provider}.` + otherSiteHint(known?.id),
    };
  }
  if (/[?&][^=]+=\*\*\*/.test(url) || headers.some(([name]) => name === 'authorization')) {
    return {
      cause: msg`${provider} refused the credential in the base URL.`,
      fix: msg`Correct it, or remove it and set ${variable}.`,
    };
  }
  return {
    cause: msg`${provider} needs a key, and none was sent.`,
    fix: msg`Set ${variable} and start again, or enter the key in the page.`,
  };
};

function otherSiteHint(id: string | undefined): string {
  const otherId = id?.endsWith('-intl') ? id.replace('-intl', '') : `${id ?? ''}-intl`;
  const other = PROVIDERS.find((provider) => provider.id === otherId);
  if (!other) return '';
  return ` ${msg`If the key is for ${new URL(other.baseUrl).host}, choose the provider ${other.id}.`}`;
}

export const forbidden: Cause = ({ status, isHtml, provider, request: { keyFrom } }) => {
  if (status !== 403 || isHtml) return undefined;
  return {
    cause:
      keyFrom === undefined
        ? msg`${provider} does not allow this request without a key (HTTP 403).`
        : msg`${provider} does not allow this request with the key from ${keyFrom} (HTTP 403).`,
    fix: msg`Its reason is quoted here. Check that your key may use this model, from your network.`,
  };
};

export const rateLimit: Cause = (refusal) => {
  const { status, said, provider } = refusal;
  if (status !== 429 && !/"rate_limit_(?:error|exceeded)"/.test(said)) return undefined;
  // OpenAI gives 429 also for one request that is larger than the limit for a whole minute.
  if (said.includes(english`Request too large for`)) {
    return {
      cause: msg`This one request has more tokens than ${provider} allows the account in a minute.`,
      fix: msg`Switch off some tools, start a new chat, or raise the account's limit.`,
    };
  }
  const ms = retryAfterMs(refusal);
  return {
    cause: msg`${provider} limits the requests or tokens of this account, and a limit was reached.`,
    fix: ms
      ? msg`Wait ${formatDuration(ms)}, and try again. If it goes on, check the account's limits.`
      : msg`Wait, and try again. If it goes on, check the account's limits.`,
    mayPass: true,
  };
};
