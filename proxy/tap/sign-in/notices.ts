import { msg } from '@/lib/i18n/text';
import { tryParseJson } from '@/lib/json/text';
import { at, numberAt } from '@/lib/json/value';
import { maskUrl } from '@/lib/masking/redact';
import { excerpt } from '@/lib/text/plain';

const ADDRESS_LENGTH = 200;

/** Tells the user of an HTTP tap, as soon as it shows, why a host's sign-in cannot work or may not. */
export class SignInNotices {
  /** Set once a host has been sent to an issuer that the tap does not stand in for. */
  private isDirect = false;
  private hasAcceptedToken = false;

  constructor(private readonly warn: (message: string) => void) {}

  metadataIsElsewhere(address: string): void {
    this.warn(
      msg`The host cannot sign in through the tap, because the server's OAuth metadata is on another origin (${shown(address)}) and will not name the tap's address. Start the tap with --header "Authorization: Bearer TOKEN".`,
    );
  }

  resourceIsElsewhere(resource: string): void {
    this.warn(
      msg`The server's OAuth metadata names the resource ${shown(resource)}, which is not on the origin that the tap was given. A host refuses that, with or without the tap. Tap that address, or correct the metadata.`,
    );
  }

  issuerIsAskedDirectly(issuer: string, resource: string): void {
    this.isDirect = true;
    this.warn(
      msg`The host signs in directly at ${shown(issuer)}, and asks for a token for the tap's address, ${shown(resource)}. That fails if the issuer checks the resource, or the server checks the token's audience. Then allow that address there, or start the tap with --header "Authorization: Bearer TOKEN".`,
    );
  }

  callbackNamesIssuer(): void {
    this.warn(
      msg`The server names its own address as \`iss\` when it ends a sign-in, and the host expects the tap's. If the host refuses that, start the tap with --header "Authorization: Bearer TOKEN".`,
    );
  }

  /** Takes the status of each answer to a JSON-RPC message, with the Authorization that was sent. */
  answered(status: number, authorization: string | undefined, tapOrigin: string): void {
    const token = /^(?:Bearer|DPoP) (.+)/i.exec(authorization ?? '')?.[1];
    if (token === undefined) return;
    this.hasAcceptedToken ||= status < 300;
    if (status !== 401 || this.hasAcceptedToken) return;
    const claims = tryParseJson(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString());
    if ((numberAt(claims, 'exp') ?? Infinity) * 1000 < Date.now()) return;
    const audiences = [at(claims, 'aud') ?? []].flat();
    const isForTap = (audience: unknown): boolean =>
      typeof audience === 'string' && URL.parse(audience)?.origin === tapOrigin;
    if (audiences.length > 0 && audiences.every(isForTap))
      this.warn(
        msg`The server refused the host's token, whose audience is the tap's address and not the server's. Let the server accept that audience while you debug, or start the tap with --header "Authorization: Bearer TOKEN".`,
      );
    else if (audiences.length === 0 && this.isDirect)
      this.warn(
        msg`The server refused the host's token. The token does not show its audience, but the host asks for the tap's address, so that may be why. If so, start the tap with --header "Authorization: Bearer TOKEN".`,
      );
  }
}

function shown(address: string): string {
  return excerpt(maskUrl(address), ADDRESS_LENGTH);
}
