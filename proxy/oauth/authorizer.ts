import type { AuthorizationState, TokenState } from '@/lib/bridge/authorization-state';
import type { Diagnosis } from '@/lib/diagnosis';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { tryParseJson } from '@/lib/json/text';
import { isObject } from '@/lib/json/value';
import type { ServerSpec } from '@/lib/target/spec';
import { addressOf } from '@/lib/target/target';
import { FlowError } from '@/proxy/diagnosis/oauth/cause';
import type { Challenge } from '@/proxy/http/challenge';
import type { Pipeline } from '@/proxy/pipeline/pipeline';
import { Credentials } from '@/proxy/store/credentials';
import type { Flow, FlowOptions } from './flow';

interface Owner {
  spec: () => ServerSpec;
  pipeline: () => Pipeline;
  onChange: () => void;
}

interface Renewal {
  hasNewToken: boolean;
  /** Set if a renewal was tried, and failed. */
  failure?: Diagnosis;
}

/** A connection's OAuth state. Tokens are renewed automatically, but only the user starts a sign-in. */
export class Authorizer {
  private challenge: Challenge = {};
  private needed = false;
  private flow: Flow | undefined;
  /** The sign-in that is waiting for its callback. Renewals continue, as it may never arrive. */
  private pendingSignIn: Flow | undefined;
  private address: string | undefined;
  private failure: Diagnosis | undefined;
  private work: Promise<boolean> | undefined;
  /** Set from the start of a sign-in until it has ended. */
  private signingIn: AbortController | undefined;

  constructor(
    private readonly home: string,
    private readonly owner: Owner,
  ) {}

  get state(): AuthorizationState {
    const { needed, challenge, flow, failure } = this;
    return {
      needed,
      neededScope: challenge.scope,
      busy: this.work !== undefined,
      isSigningIn: this.signingIn !== undefined,
      signInUrl: this.pendingSignIn?.provider.authorizationUrl?.href,
      steps: flow?.steps ?? [],
      failure,
      token: this.describeToken(),
    };
  }

  accessToken(): string | undefined {
    return this.credentials()?.current()?.tokens?.access_token;
  }

  /** Clears `needed` for a new run, and the rest of the state if the server's address has changed. */
  reset(): void {
    this.needed = false;
    const address = addressOf(this.owner.spec());
    if (address === this.address) return;
    this.address = address;
    this.challenge = {};
    this.flow = this.pendingSignIn = this.signingIn = this.failure = undefined;
  }

  /** Records a server's challenge, and renews the token if that is allowed and needs no user. */
  async handleChallenge(
    challenge: Challenge,
    { mayRenew }: { mayRenew: boolean },
  ): Promise<Renewal> {
    this.challenge = challenge;
    const canRenew =
      this.credentials()?.current()?.tokens?.refresh_token !== undefined ||
      this.usesClientCredentials();
    const tries = mayRenew && canRenew;
    if (tries && (await this.renew())) return { hasNewToken: true };
    this.needed = true;
    this.owner.onChange();
    return { hasNewToken: false, failure: tries ? this.failure : undefined };
  }

  /** Concurrent callers share one renewal, because a refresh token may work only once. */
  renew(): Promise<boolean> {
    const old = this.accessToken();
    return (
      this.work ??
      this.attempt(undefined, (flow, credentials) =>
        credentials.withRenewalLock(async () => {
          const wasRenewedElsewhere = (this.accessToken() ?? old) !== old;
          if (wasRenewedElsewhere || (await flow.begin())) return true;
          throw new FlowError(msg`The token endpoint gave no new token`);
        }),
      )
    );
  }

  /** Resolves with true if no browser was needed. If one is needed, `state.signInUrl` is set. */
  signIn(redirectUrl: string): Promise<boolean> {
    const { signal } = (this.signingIn ??= new AbortController());
    return this.attempt({ redirectUrl, signal }, async (flow) => {
      this.pendingSignIn = undefined;
      const authorized = await flow.begin();
      if (!authorized && flow === this.flow && !flow.isCancelled) this.pendingSignIn = flow;
      return authorized;
    });
  }

  /** Stops a sign-in at any step. Its callback is then refused, and earlier tokens stay. */
  cancelSignIn(): void {
    this.signingIn?.abort();
    this.signingIn = this.pendingSignIn = undefined;
    this.owner.onChange();
  }

  /** Whether the pending sign-in expects this `state`. A callback is accepted only once. */
  expectsCallback(state: string | null): boolean {
    return this.pendingSignIn?.provider.expectedState === state;
  }

  finishSignIn(query: URLSearchParams): Promise<boolean> {
    const { pendingSignIn: flow, work: earlier } = this;
    if (!flow || !this.expectsCallback(query.get('state')))
      throw new InputError(msg`No sign-in is waiting for this callback.`);
    this.pendingSignIn = undefined;
    return this.track(async () => {
      await earlier;
      [this.flow, this.failure] = [flow, undefined];
      await flow.finish(query);
      return true;
    });
  }

  /** Deletes the tokens before it revokes them, because the user may quit while revocation hangs. */
  async signOut(): Promise<void> {
    this.cancelSignIn();
    const grant = this.credentials()?.current();
    // Keep the metadata URL, because the next sign-in may start before the next challenge.
    const kept = URL.parse(grant?.resourceMetadataUrl ?? '') ?? undefined;
    this.challenge = { resourceMetadataUrl: this.challenge.resourceMetadataUrl ?? kept };
    this.credentials()?.forget();
    await this.attempt(undefined, async (flow, credentials) => {
      // A renewal that was under way may have stored newer tokens meanwhile.
      const renewed = credentials.current();
      credentials.forget();
      await flow.revoke({ ...grant, tokens: renewed?.tokens ?? grant?.tokens });
      return false;
    });
  }

  private attempt(
    signIn: Pick<FlowOptions, 'redirectUrl' | 'signal'> | undefined,
    run: (flow: Flow, credentials: Credentials) => Promise<boolean>,
  ): Promise<boolean> {
    const spec = this.owner.spec();
    const [serverUrl, credentials] = [addressOf(spec), this.credentials()];
    if (!serverUrl || !credentials)
      throw new InputError(msg`OAuth is for servers that are reached over HTTP.`);
    const earlier = this.work;
    return this.track(async () => {
      const [{ Flow }] = await Promise.all([import('./flow'), earlier]);
      this.flow = new Flow({
        serverUrl,
        spec,
        credentials,
        challenge: this.challenge,
        pipeline: this.owner.pipeline,
        ...signIn,
      });
      return run(this.flow, credentials);
    });
  }

  private track(run: () => Promise<boolean>): Promise<boolean> {
    this.failure = undefined;
    const work = run()
      .catch((error: unknown) => {
        this.failure = this.flow?.isCancelled ? undefined : this.flow?.diagnose(error);
        return false;
      })
      .then((authorized) => {
        if (this.work === work) this.work = undefined;
        if (!this.work && !this.pendingSignIn) this.signingIn = undefined;
        if (authorized) this.needed = false;
        this.owner.onChange();
        return authorized;
      });
    this.work = work;
    this.owner.onChange();
    return work;
  }

  private usesClientCredentials(): boolean {
    return this.owner.spec().oauth?.grant === 'client_credentials';
  }

  private credentials(): Credentials | undefined {
    const address = addressOf(this.owner.spec());
    return address === undefined ? undefined : new Credentials(this.home, address);
  }

  private describeToken(): TokenState | undefined {
    const { issuer, tokens, expiresAt } = this.credentials()?.current() ?? {};
    if (!tokens || issuer === undefined) return undefined;
    const parts = tokens.access_token.split('.');
    const payload = Buffer.from(parts[1] ?? '', 'base64url').toString();
    const claims = parts.length === 3 && isObject(tryParseJson(payload)) ? payload : undefined;
    return {
      issuer,
      scope: tokens.scope,
      expiresAt,
      claims,
      canRefresh: tokens.refresh_token !== undefined || this.usesClientCredentials(),
    };
  }
}
