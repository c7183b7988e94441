import {
  assertSecureTokenEndpoint,
  auth,
  computeScopeUnion,
  selectClientAuthMethod,
  validateAuthorizationResponseIssuer,
} from '@modelcontextprotocol/client';
import type { AuthorizationStep } from '@/lib/bridge/authorization-state';
import type { Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import { tryParseJson } from '@/lib/json/text';
import type { ServerSpec } from '@/lib/target/spec';
import { excerpt } from '@/lib/text/plain';
import { diagnoseOAuth } from '@/proxy/diagnosis/oauth';
import { FlowError } from '@/proxy/diagnosis/oauth/cause';
import { stepOf, withTitle, type FlowStep } from '@/proxy/diagnosis/oauth/steps';
import type { Challenge } from '@/proxy/http/challenge';
import type { HttpExchange } from '@/proxy/http/exchange';
import type { Pipeline } from '@/proxy/pipeline/pipeline';
import { RecordingFetch, type Fetch } from '@/proxy/transports/recording-fetch';
import type { Credentials, Grant } from '@/proxy/store/credentials';
import { Provider } from './provider';

const REQUEST_TIMEOUT_MS = 30_000;

export interface FlowOptions {
  serverUrl: string;
  spec: ServerSpec;
  credentials: Credentials;
  challenge: Challenge;
  pipeline: () => Pipeline;
  /** Given only when the user is there to sign in. */
  redirectUrl?: string;
  /** Aborted when the user cancels the sign-in. */
  signal?: AbortSignal;
}

/** One sign-in, renewal or sign-out, by the SDK's functions, with each step recorded. */
export class Flow {
  readonly provider: Provider;
  private readonly log: (HttpExchange | FlowStep)[] = [];

  constructor(private readonly options: FlowOptions) {
    this.provider = new Provider(
      options.credentials,
      options.spec.oauth ?? {},
      options.redirectUrl,
    );
  }

  get steps(): AuthorizationStep[] {
    return this.stepsSoFar().map(withTitle);
  }

  get isCancelled(): boolean {
    return this.options.signal?.aborted ?? false;
  }

  diagnose(error: unknown): Diagnosis {
    const { serverUrl, challenge } = this.options;
    return diagnoseOAuth(error, {
      serverUrl,
      challenge,
      steps: this.stepsSoFar(),
      last: this.log.findLast((entry) => 'method' in entry),
      omitsResource: this.provider.omitsResource,
    });
  }

  /** Gets a token if that needs no user. Otherwise sets `provider.authorizationUrl`. */
  async begin(): Promise<boolean> {
    const { spec, challenge, credentials, redirectUrl } = this.options;
    // A renewal or step-up keeps the granted scopes. In other sign-ins, the user's scope replaces them.
    const keepsGranted =
      challenge.scope && (!redirectUrl || challenge.lacksScope === true || !spec.oauth?.scope);
    const scope = computeScopeUnion(
      spec.oauth?.scope,
      keepsGranted ? credentials.current()?.tokens?.scope : undefined,
      challenge.scope,
    );
    const result = await this.runAuth({ scope, forceReauthorization: redirectUrl !== undefined });
    const url = redirectUrl && this.provider.authorizationUrl;
    if (url)
      this.log.push({
        id: 'authorization',
        summary: msg`The browser is sent to ${url.href}`,
        ok: true,
      });
    return result === 'AUTHORIZED';
  }

  /** Redeems the callback's code. The caller must have matched the query's `state` to this flow. */
  async finish(query: URLSearchParams): Promise<void> {
    const step: FlowStep = {
      id: 'callback',
      summary: msg`The browser came back with the right state.`,
      ok: false,
    };
    this.log.push(step);
    const metadata = this.provider.discoveryState()?.authorizationServerMetadata;
    const [code, iss] = [query.get('code'), query.get('iss') ?? undefined];
    // Validate the issuer first, because even an error's text could come from an attacker.
    validateAuthorizationResponseIssuer({
      iss,
      expectedIssuer: metadata?.issuer,
      issParameterSupported: metadata?.authorization_response_iss_parameter_supported === true,
    });
    if (!code) {
      const reason = [query.get('error') ?? 'no code', query.get('error_description')]
        .filter(Boolean)
        .join(': ');
      throw new FlowError(msg`The authorization server sent back ${excerpt(reason, 300)}`);
    }
    step.ok = true;
    this.provider.isRedeeming = true;
    await this.runAuth({ authorizationCode: code, iss });
  }

  /** Asks the authorization server to revoke the tokens, if it offers that. */
  async revoke({ client, tokens, revocation }: Grant): Promise<void> {
    if (!client || !tokens || !revocation) return;
    const isRegistered = client.redirect_uris !== undefined;
    const identity = {
      client_id: client.client_id,
      client_secret: isRegistered ? client.client_secret : this.options.spec.oauth?.clientSecret,
    };
    const method = selectClientAuthMethod({ ...client, ...identity }, revocation.methods);
    const basic = Buffer.from(`${identity.client_id}:${identity.client_secret ?? ''}`).toString(
      'base64',
    );
    await this.withFetch(async (fetch) => {
      for (const token of [tokens.refresh_token, tokens.access_token].filter(
        (value) => value !== undefined,
      )) {
        const body = new URLSearchParams({ token, client_id: identity.client_id });
        const headers = new Headers({ 'content-type': 'application/x-www-form-urlencoded' });
        if (method === 'client_secret_basic') headers.set('authorization', `Basic ${basic}`);
        if (method === 'client_secret_post')
          body.set('client_secret', identity.client_secret ?? '');
        await fetch(assertSecureTokenEndpoint(revocation.endpoint), {
          method: 'POST',
          headers,
          body,
        });
      }
    });
  }

  private stepsSoFar(): FlowStep[] {
    return this.log.map((entry) => ('method' in entry ? stepOf(entry, this.metadataUrl()) : entry));
  }

  private metadataUrl(): URL | undefined {
    const kept = this.options.credentials.current()?.resourceMetadataUrl;
    return (
      this.options.challenge.resourceMetadataUrl ?? (kept === undefined ? undefined : new URL(kept))
    );
  }

  private runAuth(options: Partial<Parameters<typeof auth>[1]>): ReturnType<typeof auth> {
    const { serverUrl } = this.options;
    return this.withFetch((fetchFn) =>
      auth(this.provider, {
        serverUrl,
        resourceMetadataUrl: this.metadataUrl(),
        fetchFn,
        ...options,
      }),
    );
  }

  private async withFetch<T>(work: (fetch: Fetch) => Promise<T>): Promise<T> {
    const { pipeline, serverUrl, spec, signal } = this.options;
    const http = new RecordingFetch(pipeline(), new URL(serverUrl).origin, spec);
    http.on('exchange', (exchange) => this.log.push(exchange));
    try {
      return await work(async (address, init) => {
        signal?.throwIfAborted();
        const timeout = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
        const response = await http.fetch(address, {
          ...init,
          signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
        });
        this.provider.lastResponse = tryParseJson(await response.clone().text());
        return response;
      });
    } finally {
      await http.close();
    }
  }
}
