import { msg } from '@/lib/i18n/text';
import { forbidden, refusedKey } from './account';
import { gatewayPage, otherApi, redirect, wrongAddress } from './address';
import type { Cause, Explanation, Refusal } from './refusal';
import { malformedCall } from './reply';
import { noFunctionCalling } from './request';

const SAME_BASE_URL = msg`Start the tap with the base URL that works in the host without it, and give the host the whole address that the tap prints.`;

/** What these causes say of Chat's key and flags is not true of a host. The other causes hold for both. */
const IN_HOST = new Map<Cause, (refusal: Refusal) => Partial<Explanation>>([
  [
    refusedKey,
    ({ provider, status }) => ({
      cause: msg`${provider} did not accept the host's key, or got none (HTTP ${status}).`,
      fix: msg`Check the key in the host's settings. The tap passes it on unchanged, unless --header or the tap's URL replaces it.`,
    }),
  ],
  [
    forbidden,
    ({ provider }) => ({ cause: msg`${provider} does not allow the host's request (HTTP 403).` }),
  ],
  [
    redirect,
    () => ({
      fix: msg`The tap passes a redirect on, but records only its own origin. Start it with the base URL that the redirect leads to.`,
    }),
  ],
  [wrongAddress, () => ({ fix: SAME_BASE_URL })],
  [gatewayPage, () => ({ fix: msg`Check the base URL, and whether this network may reach it.` })],
  [otherApi, () => ({ fix: msg`Choose that API in the host's settings for this provider.` })],
  [
    noFunctionCalling,
    () => ({ fix: msg`Choose another model in the host, or turn it on in the model's server.` }),
  ],
  [
    malformedCall,
    () => ({ fix: msg`Try again. If it happens often, simplify the input schemas.` }),
  ],
]);

/** Applies a cause, in words that fit whoever sent the request. */
export function explainWith(cause: Cause, refusal: Refusal): Explanation | undefined {
  const explanation = cause(refusal);
  if (!explanation || !refusal.request.tap) return explanation;
  return { ...explanation, ...IN_HOST.get(cause)?.(refusal) };
}
