import type { ModelNames } from '@/lib/bridge/model-contract';
import type { Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import { tryParseJson } from '@/lib/json/text';
import { arrayAt, at, stringAt } from '@/lib/json/value';
import { endpointOf, type ModelChoice } from '@/lib/model/choice';
import { providerAt } from '@/lib/model/providers';
import { excerpt } from '@/lib/text/plain';
import { formatDuration } from '@/lib/text/units';
import type { Explanation } from '@/proxy/diagnosis/http/cause';
import { decodedBody } from '@/proxy/http/content-encoding';
import { Dispatchers } from '@/proxy/http/dispatchers';
import { readBody } from '@/proxy/io/read-body';
import { KeyMask } from '@/proxy/pipeline/key-mask';
import type { ModelKey } from './model-client';
import { diagnoseNetwork } from './network-failure';
import { headersFor } from './request-headers';

const TIMEOUT_MS = 15_000;
const MAX_NAMES = 2000;
const EVIDENCE_LENGTH = 400;

/** Asks a provider which models it has. It follows no redirect, so the key goes nowhere else. */
export async function fetchModelNames(
  { baseUrl, api }: Pick<ModelChoice, 'baseUrl' | 'api'>,
  key: ModelKey | undefined,
): Promise<ModelNames> {
  const url = endpointOf(baseUrl, '/models');
  // Anthropic lists only 20 unless it is asked for more.
  if (api === 'messages') url.searchParams.set('limit', '1000');
  const headers = headersFor(url, api, key?.value);
  const mask = new KeyMask(url, headers);
  const dispatchers = new Dispatchers(url.origin, {});
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const answer = await dispatchers.request({
      method: 'GET',
      url,
      headers,
      body: undefined,
      signal,
    });
    const received = (await readBody(decodedBody(answer)))?.toString() ?? '';
    const status = answer.statusCode;
    const body = status === 200 ? mask.reply(received) : mask.error(received);
    const names = status === 200 ? namesIn(body) : undefined;
    if (names && names.length > 0) return { names };
    const evidence = [`GET ${url.origin}${url.pathname}: HTTP ${status}`];
    if (body.trim()) evidence.push(excerpt(body.trim(), EVIDENCE_LENGTH));
    return { diagnosis: { ...(names ? noModels(url) : refused(url, status, key)), evidence } };
  } catch (error) {
    const failed = { method: 'GET', url: mask.url(url), row: undefined, hadSession: false, error };
    return { diagnosis: signal.aborted ? silent(url) : diagnoseNetwork(failed) };
  } finally {
    await dispatchers.destroy();
  }
}

/** Undefined if the body is no list. Ollama's empty list is `"data": null`. */
function namesIn(body: string): string[] | undefined {
  const json = tryParseJson(body);
  const isEmpty = at(json, 'object') === 'list' && at(json, 'data') === null;
  const entries = isEmpty ? [] : (arrayAt(json, 'data') ?? arrayAt(json));
  const names = entries?.flatMap((entry) => stringAt(entry, 'id') ?? []);
  return names && [...new Set(names)].slice(0, MAX_NAMES).sort();
}

function noModels({ href, host }: URL): Explanation {
  const provider = providerAt(href);
  return {
    cause: msg`${provider?.title ?? host} lists no models.`,
    fix:
      provider?.id === 'ollama'
        ? msg`Get one, for example with: ollama pull qwen3`
        : msg`Add a model there, or type the model's name yourself.`,
  };
}

function refused({ host }: URL, status: number, key: ModelKey | undefined): Explanation {
  if (status === 401)
    return key
      ? {
          cause: msg`${host} refused the key from ${key.from}.`,
          fix: msg`Enter a key that this provider gave you, for this region.`,
        }
      : { cause: msg`${host} needs a key.`, fix: msg`Enter its key, and list the models again.` };
  if (status >= 300 && status < 400)
    return {
      cause: msg`${host} redirects, and a redirect is not followed.`,
      fix: msg`Enter the exact address from the provider's documentation. Check for https://.`,
    };
  if ([200, 404, 405].includes(status))
    return {
      cause: msg`There is no list of models at this address.`,
      fix: msg`Check the address, which often ends in /v1. If it is right, type the model's name yourself.`,
    };
  return {
    cause: msg`${host} answered HTTP ${status} in place of its models.`,
    fix: msg`Read its answer above. You can also type the model's name yourself.`,
  };
}

function silent({ host }: URL): Diagnosis {
  return {
    cause: msg`${host} did not answer within ${formatDuration(TIMEOUT_MS)}.`,
    evidence: [],
    fix: msg`Check the address and your network. If you need a proxy, set HTTPS_PROXY.`,
  };
}
