import {
  checkResourceAllowed,
  type OAuthClientInformationMixed,
  type OAuthClientMetadata,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  type OAuthTokens,
} from '@modelcontextprotocol/client';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { stringAt, type Json } from '@/lib/json/value';
import type { OAuthSettings } from '@/lib/target/spec';
import { FlowError } from '@/proxy/diagnosis/oauth/cause';
import { PRODUCT } from '@/proxy/package-info';
import { newSecret } from '@/proxy/secrets';
import type { Credentials } from '@/proxy/store/credentials';

/** A renewal never redirects, but without a redirect URL the SDK assumes client credentials. */
const UNUSED_REDIRECT = 'http://localhost/oauth/callback';

type IssuerContext = { issuer: string } | undefined;

/** The SDK's OAuth provider for one flow. Only the client and the tokens outlive the flow. */
export class Provider implements OAuthClientProvider {
  readonly expectedState = newSecret();
  authorizationUrl: URL | undefined;
  /** Stored as the granted scope if the token response names none. */
  requestedScope: string | undefined;
  /** The last response's JSON, as the SDK drops `revocation_endpoint` from OpenID Connect metadata. */
  lastResponse: Json | undefined;
  private revocationEndpoint: string | undefined;
  /** True once the callback has delivered an authorization code. */
  isRedeeming = false;
  /** The SDK's warnings are dropped, because they repeat what the steps show. */
  readonly sdkLogger = { warn: (): void => undefined };
  private discovered: OAuthDiscoveryState | undefined;
  /** Saved together with its tokens, so that an abandoned sign-in keeps the old client's tokens. */
  private newClient: OAuthClientInformationMixed | undefined;
  private issuer = '';
  private verifier = '';

  constructor(
    private readonly credentials: Credentials,
    private readonly settings: OAuthSettings,
    /** Given only when the user is there to sign in. */
    private readonly callbackUrl: string | undefined,
  ) {}

  private get usesClientCredentials(): boolean {
    return this.settings.grant === 'client_credentials';
  }

  /** A token that was granted without the `resource` parameter is renewed without it too. */
  get omitsResource(): boolean {
    const isRefresh = !this.callbackUrl && !this.usesClientCredentials;
    return Boolean(
      this.settings.omitResource ?? (isRefresh && this.credentials.current()?.omitsResource),
    );
  }

  /** The SDK sends this function's result as `resource`. Without a function, it picks the value. */
  get validateResourceURL(): OAuthClientProvider['validateResourceURL'] {
    return this.omitsResource ? checkResourceOnly : undefined;
  }

  get redirectUrl(): string | undefined {
    return this.usesClientCredentials ? undefined : (this.callbackUrl ?? UNUSED_REDIRECT);
  }

  get clientMetadataUrl(): string | undefined {
    return this.settings.clientMetadataUrl;
  }

  get clientMetadata(): OAuthClientMetadata {
    const { redirectUrl } = this;
    return {
      client_name: PRODUCT.name,
      software_version: PRODUCT.version,
      redirect_uris: redirectUrl ? [redirectUrl] : [],
      grant_types: redirectUrl ? ['authorization_code', 'refresh_token'] : ['client_credentials'],
      response_types: ['code'],
    };
  }

  state(): string {
    return this.expectedState;
  }

  clientInformation(context: IssuerContext): OAuthClientInformationMixed | undefined {
    const issuer = (this.issuer = context?.issuer ?? this.issuer);
    const { clientId } = this.settings;
    if (clientId && (this.callbackUrl || this.usesClientCredentials))
      return this.preregistered(issuer, clientId);
    if (!this.callbackUrl) return this.clientOfTokens(issuer);
    const client = this.newClient ?? this.registered(issuer, this.callbackUrl);
    return client && { ...client, issuer };
  }

  saveClientInformation(client: OAuthClientInformationMixed): void {
    this.newClient = client;
    if (!this.tokens()) this.credentials.update(this.issuer, { client });
  }

  tokens(): OAuthTokens | undefined {
    const { tokens } = this.credentials.of(this.issuer);
    return tokens && { ...tokens, issuer: this.issuer };
  }

  saveTokens(tokens: OAuthTokens): void {
    const { authorizationServerMetadata: metadata, resourceMetadataUrl } = this.discovered ?? {};
    const endpoint = this.revocationEndpoint;
    this.credentials.update(this.issuer, {
      ...(this.newClient && { client: this.newClient }),
      tokens: { ...tokens, scope: tokens.scope ?? this.requestedScope ?? this.tokens()?.scope },
      expiresAt:
        tokens.expires_in === undefined ? undefined : Date.now() + tokens.expires_in * 1000,
      revocation: endpoint
        ? { endpoint, methods: metadata?.token_endpoint_auth_methods_supported ?? [] }
        : undefined,
      resourceMetadataUrl,
      omitsResource: this.omitsResource || undefined,
    });
  }

  invalidateCredentials(what: string): void {
    // Otherwise the SDK would resend the refused code, and report the second failure instead.
    if (this.isRedeeming)
      throw new FlowError(msg`The authorization server refused the code or the client`);
    if (what === 'client' && !this.settings.clientId)
      this.credentials.update(this.issuer, { client: undefined });
    // The access token may still be good, and Sign out has to revoke it.
    const { tokens } = this.credentials.of(this.issuer);
    if (what === 'tokens' && tokens)
      this.credentials.update(this.issuer, { tokens: { ...tokens, refresh_token: undefined } });
  }

  redirectToAuthorization(url: URL): void {
    if (url.protocol !== 'https:' && url.protocol !== 'http:') {
      throw new FlowError(
        msg`The authorization endpoint is a ${url.protocol} address, not an http(s) one, so it was not opened`,
      );
    }
    const metadata = this.discovered?.authorizationServerMetadata;
    if (metadata && !metadata.code_challenge_methods_supported) {
      throw new FlowError(
        msg`The metadata names no code challenge method, so clients must refuse to continue`,
      );
    }
    this.authorizationUrl = url;
    this.requestedScope = url.searchParams.get('scope') ?? undefined;
  }

  prepareTokenRequest(scope?: string): URLSearchParams | undefined {
    if (this.redirectUrl) return undefined;
    this.requestedScope = scope;
    return new URLSearchParams({ grant_type: 'client_credentials', ...(scope && { scope }) });
  }

  saveCodeVerifier(verifier: string): void {
    this.verifier = verifier;
  }

  codeVerifier(): string {
    return this.verifier;
  }

  saveDiscoveryState(state: OAuthDiscoveryState): void {
    // The last response of discovery is the server's metadata. Trust no other for this endpoint.
    if (!this.discovered && state.authorizationServerMetadata)
      this.revocationEndpoint = stringAt(this.lastResponse, 'revocation_endpoint');
    this.discovered = state;
  }

  discoveryState(): OAuthDiscoveryState | undefined {
    return this.discovered;
  }

  /** A refresh must use the client that got the token, even if the user has entered another since. */
  private clientOfTokens(issuer: string): OAuthClientInformationMixed {
    const { client } = this.credentials.of(issuer);
    const { clientId } = this.settings;
    if (!client) throw new InputError(msg`There is no sign-in at ${issuer} to renew.`);
    if (clientId === client.client_id) return this.preregistered(issuer, clientId);
    // An entered client's secret is not stored, and a failed refresh would discard the refresh token.
    if (clientId && !client.redirect_uris)
      throw new InputError(
        msg`The token belongs to the client ${client.client_id}. Enter that client ID again, or sign in with ${clientId}.`,
      );
    return { ...client, issuer };
  }

  /** The stored client, if it is registered for this redirect and no metadata document applies. */
  private registered(issuer: string, redirect: string): OAuthClientInformationMixed | undefined {
    const { client } = this.credentials.of(issuer);
    if (this.isRedeeming) return client;
    const usesDocument =
      this.clientMetadataUrl &&
      this.discovered?.authorizationServerMetadata?.client_id_metadata_document_supported;
    return !usesDocument && client?.redirect_uris?.includes(redirect) ? client : undefined;
  }

  /** A client's secret goes only to the issuer with which it was first used. */
  private preregistered(issuer: string, id: string): OAuthClientInformationMixed {
    const [boundTo] =
      Object.entries(this.credentials.all()).find(
        ([, { client, enteredIds }]) => client?.client_id === id || enteredIds?.includes(id),
      ) ?? [];
    if (boundTo !== undefined && boundTo !== issuer) {
      throw new InputError(
        msg`The client ${id} was used with ${boundTo}, and the server now names ${issuer}. If you trust that, sign out and sign in again.`,
      );
    }
    const { client, enteredIds = [] } = this.credentials.of(issuer);
    if (!enteredIds.includes(id))
      this.credentials.update(issuer, { enteredIds: [...enteredIds, id] });
    if (client?.client_id !== id) this.newClient = { client_id: id };
    return { client_id: id, client_secret: this.settings.clientSecret, issuer };
  }
}

/** Metadata that describes another server is refused, whether or not `resource` is sent. */
function checkResourceOnly(server: string | URL, resource?: string): Promise<undefined> {
  if (
    resource &&
    !checkResourceAllowed({ requestedResource: server, configuredResource: resource })
  )
    throw new FlowError(
      msg`Protected resource ${resource} does not match expected ${String(server)}`,
    );
  return Promise.resolve(undefined);
}
