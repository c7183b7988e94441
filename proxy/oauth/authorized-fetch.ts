import { extractWWWAuthenticateParams } from '@modelcontextprotocol/client';
import { diagnoseHttp } from '@/proxy/diagnosis/http';
import { renamedChallengeIn } from '@/proxy/http/challenge';
import { exchangeOf } from '@/proxy/http/exchange';
import type { Fetch } from '@/proxy/transports/recording-fetch';
import type { Authorizer } from './authorizer';

/**
 * Adds the stored token to each request. A request that is refused with 401 was not carried out, so
 * it is sent once more if a new token can be had without the user.
 */
export function authorizedFetch(fetch: Fetch, authorizer: Authorizer): Fetch {
  return async (address, init) => {
    for (let isRetry = false; ; isRetry = true) {
      const token = authorizer.accessToken();
      const headers = new Headers(init?.headers);
      if (token) headers.set('authorization', `Bearer ${token}`);
      const response = await fetch(address, { ...init, headers });

      const { error, ...challenge } = extractWWWAuthenticateParams(response);
      const lacksScope = response.status === 403 && error === 'insufficient_scope';
      if ((response.status !== 401 && !lacksScope) || init?.method === 'DELETE') return response;
      const mayRenew = !isRetry && !lacksScope;
      const wasRenewedMeanwhile = mayRenew && authorizer.accessToken() !== token;
      const renamedTo = renamedChallengeIn(response.headers);
      const { hasNewToken, failure } = wasRenewedMeanwhile
        ? { hasNewToken: true }
        : await authorizer.handleChallenge({ ...challenge, lacksScope, renamedTo }, { mayRenew });
      const exchange = exchangeOf.get(response);
      if (exchange) exchange.renewalFailure = failure;
      if (!hasNewToken) return response;
      // The user may have cancelled the request during the renewal.
      if (init?.outgoing?.isAwaited?.() === false) return response;
      if (exchange) exchange.retriedAfter = diagnoseHttp(exchange);
    }
  };
}
