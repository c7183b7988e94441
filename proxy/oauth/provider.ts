import { randomBytes } from 'node:crypto';
import {
  checkResourceAllowed,
  type OAuthClientInformationMixed,
  type OAuthClientMetadata,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  type OAuthTokens,
} from '@modelcontextprotocol/client';
import { InputError } from '@/lib/errors';
import { stringAt, type Json } from '@/lib/json/value';
import type { OAuthSettings } from '@/lib/target/spec';
import { PRODUCT } from '@/proxy/package-info';
import type { Credentials } from '@/proxy/store/credentials';

/** A silent renewal sends no one anywhere, but the SDK takes a missing address for client credentials. */
const UNUSED_REDIRECT = 'http://localhost/oauth/callback';

type IssuerContext = { issuer: string } | undefined;

/** What the SDK's `auth` needs for one flow. Only the client and the tokens outlast the flow. */
export class Provider implements OAuthClientProvider {
  readonly expectedState = randomBytes(24).toString('base64url');
  authorizationUrl: URL | undefined;
  /** What the flow asks for, and so what it gets unless the token says otherwise. */
  requestedScope: string | undefined;
  /** The latest answer's JSON. The SDK drops `revocation_endpoint` from OpenID Connect's metadata. */
  latestAnswer: Json | undefined;
  private revocationEndpoint: string | undefined;
  /** Set once a code is in hand. */
  isRedeeming = false;
  /** The SDK's warnings are about what the steps already show. */
  readonly sdkLogger = { warn: (): void => undefined };
  private discovered: OAuthDiscoveryState | undefined;
  /** It replaces the stored client only once it has tokens, so a sign-in that is given up costs none. */
  private newClient: OAuthClientInformationMixed | undefined;
  private issuer = '';
  private verifier = '';

  constructor(
    private readonly credentials: Credentials,
    private readonly settings: OAuthSettings,
    /** Given only when the user is there to sign in. */
    private readonly userReturnsTo: string | undefined,
  ) {}

  private get isMachine(): boolean {
    return this.settings.grant === 'client_credentials';
  }

  /** A token that was granted without the `resource` parameter is renewed without it too. */
  get omitsResource(): boolean {
    const isRefresh = !this.userReturnsTo && !this.isMachine;
    return Boolean(
      this.settings.omitResource ?? (isRefresh && this.credentials.current()?.omitsResource),
    );
  }

  /** The SDK sends as `resource` what this returns. With no such function, it chooses by itself. */
  get validateResourceURL(): OAuthClientProvider['validateResourceURL'] {
    return this.omitsResource ? checkResourceOnly : undefined;
  }

  get redirectUrl(): string | undefined {
    return this.isMachine ? undefined : (this.userReturnsTo ?? UNUSED_REDIRECT);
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
    if (clientId && (this.userReturnsTo || this.isMachine))
      return this.preregistered(issuer, clientId);
    if (!this.userReturnsTo) return this.clientOfTokens(issuer);
    const client = this.newClient ?? this.registered(issuer, this.userReturnsTo);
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
    // The SDK would go on to send a refused code again, and report that failure in place of the first.
    if (this.isRedeeming)
      throw new Error('The authorization server refused the code or the client');
    if (what === 'client' && !this.settings.clientId)
      this.credentials.update(this.issuer, { client: undefined });
    // The access token may still be good, and Sign out has to revoke it.
    const { tokens } = this.credentials.of(this.issuer);
    if (what === 'tokens' && tokens)
      this.credentials.update(this.issuer, { tokens: { ...tokens, refresh_token: undefined } });
  }

  redirectToAuthorization(url: URL): void {
    if (url.protocol !== 'https:' && url.protocol !== 'http:') {
      throw new Error(
        `The authorization endpoint is a ${url.protocol} address, not an http(s) one, so it was not opened`,
      );
    }
    const metadata = this.discovered?.authorizationServerMetadata;
    if (metadata && !metadata.code_challenge_methods_supported) {
      throw new Error(
        'The metadata names no code challenge method, so clients must refuse to go on',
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
    // Discovery ends with the authorization server's metadata. No other answer may say where tokens go.
    if (!this.discovered && state.authorizationServerMetadata)
      this.revocationEndpoint = stringAt(this.latestAnswer, 'revocation_endpoint');
    this.discovered = state;
  }

  discoveryState(): OAuthDiscoveryState | undefined {
    return this.discovered;
  }

  /** A refresh token is its own client's, whichever has been entered since. */
  private clientOfTokens(issuer: string): OAuthClientInformationMixed {
    const { client } = this.credentials.of(issuer);
    const { clientId } = this.settings;
    if (!client) throw new InputError(`There is no sign-in at ${issuer} to renew.`);
    if (clientId === client.client_id) return this.preregistered(issuer, clientId);
    // The secret of a client that was entered is not stored, and a refusal would cost the refresh token.
    if (clientId && !client.redirect_uris)
      throw new InputError(
        `The token belongs to the client ${client.client_id}. Enter that one again, or sign in with ${clientId}.`,
      );
    return { ...client, issuer };
  }

  /** The stored client, unless it is another port's, is no longer entered, or a metadata document comes first. */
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
        `The client ${id} was used with ${boundTo}, and the server now names ${issuer}. If you trust that, sign out and sign in again.`,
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
    throw new Error(`Protected resource ${resource} does not match expected ${String(server)}`);
  return Promise.resolve(undefined);
}
