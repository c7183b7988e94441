import type { IncomingMessage } from 'node:http';
import { stringifyJson, tryParseJson } from '@/lib/json/text';
import { arrayAt, objectAt, stringAt, type JsonObject } from '@/lib/json/value';
import { mediaType } from '@/lib/protocol/media';
import type { HeaderList } from '@/lib/protocol/transport';
import { tapOriginOf, type Upstream } from '../upstream';
import type { SignInNotices } from './notices';
import { canStandIn } from './own-issuer';

const RESOURCE_METADATA = '/.well-known/oauth-protected-resource';
const ISSUER_METADATA = /\/\.well-known\/(?:oauth-authorization-server|openid-configuration)/;
const METADATA_IN_CHALLENGE = /(?<=\bresource_metadata="?)[^"\s,]+/i;
/** The keys of an issuer's metadata whose addresses a host must reach through the tap. */
const LED_THROUGH_TAP = [
  'issuer',
  'authorization_endpoint',
  'token_endpoint',
  'registration_endpoint',
  'revocation_endpoint',
];

/**
 * Lets a host sign in through an HTTP tap. A host refuses metadata that names another resource than
 * the address it dialled, so it is told the tap's address. It then asks for a token for that address.
 * If the server is its own issuer, the tap puts the server's address back into those requests.
 * Another issuer gets them directly, because a tap reaches only one origin.
 */
export class HostSignIn {
  private metadataPath: string | undefined;
  /** The resource as the server's metadata spells it. */
  private resource: string | undefined;

  constructor(
    private readonly upstream: Upstream,
    readonly notices: SignInNotices,
  ) {}

  /** Where to send a browser that opens the authorization endpoint. Its cookies belong to the server's own origin. */
  browserTarget(method: string, url: URL, tapOrigin: string): string | undefined {
    const { searchParams, origin, pathname } = url;
    const isAuthorization =
      searchParams.has('client_id') && searchParams.get('response_type') === 'code';
    // The server's own address may hold a key in its query, which a redirect would give away.
    if (method !== 'GET' || !isAuthorization || pathname === this.upstream.url.pathname)
      return undefined;
    return `${origin}${pathname}?${this.withServersResource(url.search.slice(1), tapOrigin)}`;
  }

  /** Puts the server's address back into a request for a token. Any other body is returned as it is. */
  bodyForServer(request: IncomingMessage, body: Buffer): Buffer {
    if (mediaType(request.headers['content-type']) !== 'application/x-www-form-urlencoded')
      return body;
    const form = this.withServersResource(body.toString('latin1'), tapOriginOf(request));
    return Buffer.from(form, 'latin1');
  }

  /** Leads a challenge's `resource_metadata` through the tap. */
  withChallenge(headers: HeaderList, tapOrigin: string): HeaderList {
    const throughTap = (address: string): string => {
      const url = URL.parse(address);
      if (url && this.upstream.isAt(url)) this.metadataPath = url.pathname;
      else this.notices.metadataIsElsewhere(address);
      return this.upstream.throughTap(address, tapOrigin);
    };
    return headers.map(([name, value]) => [
      name,
      name === 'www-authenticate' ? value.replace(METADATA_IN_CHALLENGE, throughTap) : value,
    ]);
  }

  isMetadataAt({ pathname }: URL): boolean {
    return (
      pathname === this.metadataPath ||
      pathname.includes(RESOURCE_METADATA) ||
      ISSUER_METADATA.test(pathname)
    );
  }

  /** The metadata of the resource or of its issuer, as the host needs it. */
  async metadataForHost(body: Buffer, tapOrigin: string): Promise<Buffer> {
    const metadata = objectAt(tryParseJson(body.toString().trimStart())) ?? {};
    const changes =
      'issuer' in metadata
        ? this.issuerChanges(metadata, tapOrigin)
        : await this.resourceChanges(metadata, tapOrigin);
    return changes ? Buffer.from(stringifyJson({ ...metadata, ...changes })) : body;
  }

  private async resourceChanges(
    metadata: JsonObject,
    tapOrigin: string,
  ): Promise<JsonObject | undefined> {
    const named = stringAt(metadata, 'resource');
    if (named === undefined) return undefined;
    // A host would refuse this without the tap too, and the tap must not hide that.
    if (!this.isOwn(named)) {
      this.notices.resourceIsElsewhere(named);
      return undefined;
    }
    this.resource = named;
    const resource = onTap(named, tapOrigin);
    const [issuer, ...others] = arrayAt(metadata, 'authorization_servers') ?? [];
    if (typeof issuer !== 'string') return { resource };
    if (this.isOwn(issuer) && (await canStandIn(this.upstream, issuer)))
      return { resource, authorization_servers: [onTap(issuer, tapOrigin), ...others] };
    this.notices.issuerIsAskedDirectly(issuer, resource);
    return { resource };
  }

  private issuerChanges(metadata: JsonObject, tapOrigin: string): JsonObject | undefined {
    if (!this.isOwn(stringAt(metadata, 'issuer'))) return undefined;
    if (metadata.authorization_response_iss_parameter_supported === true)
      this.notices.callbackNamesIssuer();
    return Object.fromEntries(
      LED_THROUGH_TAP.flatMap((key) => {
        const address = stringAt(metadata, key) ?? '';
        return this.isOwn(address) ? [[key, onTap(address, tapOrigin)]] : [];
      }),
    );
  }

  /** Takes a form or a query, and changes nothing but a `resource` that is the tap. */
  private withServersResource(form: string, tapOrigin: string): string {
    return form.replace(/(?<=(?:^|&)resource=)[^&]+/, (encoded) => {
      const asked = URL.parse(new URLSearchParams(`v=${encoded}`).get('v') ?? '');
      if (asked?.origin !== tapOrigin) return encoded;
      return encodeURIComponent(this.resource ?? this.upstream.url.origin + asked.pathname);
    });
  }

  private isOwn(address = ''): boolean {
    return URL.parse(address)?.origin === this.upstream.url.origin;
  }
}

/** Addresses are compared as text, so a slash at the end is neither added nor lost. */
function onTap(address: string, tapOrigin: string): string {
  return address.replace(/^[^/]*\/\/[^/?#]*/, () => tapOrigin);
}
