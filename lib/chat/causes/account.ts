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
    cause: `The account at ${provider} has too little credit or quota left.`,
    fix: 'Add credit to the account, or choose another model. Waiting does not help.',
  };
};

export const refusedRegion: Cause = ({ said, provider }) => {
  if (!BAD_REGION.test(said)) return undefined;
  return {
    cause: `${provider} does not serve this model in the region that the request came from.`,
    fix: 'Choose another provider. If your requests should go through a proxy, set HTTPS_PROXY.',
  };
};

export const refusedKey: Cause = ({ status, said, isHtml, provider, request }) => {
  if (isHtml || (status !== 401 && !BAD_KEY.test(said))) return undefined;
  const { keyFrom, url, headers } = request;
  const known = providerAt(url);
  const variable = known?.variables[0] ?? 'MCP_INSPECT_API_KEY';
  if (keyFrom !== undefined) {
    return {
      cause: `${provider} refused the key from ${keyFrom}.`,
      fix: `Replace it with a valid key for ${provider}.${otherSiteHint(known?.id)}`,
    };
  }
  if (/[?&][^=]+=\*\*\*/.test(url) || headers.some(([name]) => name === 'authorization')) {
    return {
      cause: `${provider} refused the credential in the base URL.`,
      fix: `Correct it, or remove it and set ${variable}.`,
    };
  }
  return {
    cause: `${provider} needs a key, and none was sent.`,
    fix: `Set ${variable} and start again, or enter the key in the page.`,
  };
};

function otherSiteHint(id: string | undefined): string {
  const otherId = id?.endsWith('-intl') ? id.replace('-intl', '') : `${id ?? ''}-intl`;
  const other = PROVIDERS.find((provider) => provider.id === otherId);
  if (!other) return '';
  return ` If the key is for ${new URL(other.baseUrl).host}, choose the provider ${other.id}.`;
}

export const forbidden: Cause = ({ status, isHtml, provider, request: { keyFrom } }) => {
  if (status !== 403 || isHtml) return undefined;
  const sent = keyFrom === undefined ? 'without a key' : `with the key from ${keyFrom}`;
  return {
    cause: `${provider} does not allow this request ${sent} (HTTP 403).`,
    fix: 'Its reason is quoted here. Check that your key may use this model, from your network.',
  };
};

export const rateLimit: Cause = (refusal) => {
  const { status, said, provider } = refusal;
  if (status !== 429 && !/"rate_limit_(?:error|exceeded)"/.test(said)) return undefined;
  // OpenAI gives 429 also for one request that is larger than the limit for a whole minute.
  if (said.includes('Request too large for')) {
    return {
      cause: `This one request has more tokens than ${provider} allows the account in a minute.`,
      fix: "Switch off some tools, start a new chat, or raise the account's limit.",
    };
  }
  const ms = retryAfterMs(refusal);
  return {
    cause: `${provider} limits the requests or tokens of this account, and a limit was reached.`,
    fix: `Wait${ms ? ` ${formatDuration(ms)}` : ''}, and try again. If it goes on, check the account's limits.`,
    mayPass: true,
  };
};
