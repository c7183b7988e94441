import { msg } from '@/lib/i18n/text';

/** What a server's 401 or 403 says about the token that it needs. */
export interface Challenge {
  resourceMetadataUrl?: URL;
  scope?: string;
  /** The token was valid, but also needs `scope`. */
  lacksScope?: boolean;
  /** A gateway's new name for WWW-Authenticate. Like hosts, we ignore that header's value. */
  renamedTo?: string;
}

export const RESTORE_CHALLENGE = msg`Configure the gateway to send the header as WWW-Authenticate. Or serve the protected-resource metadata at /.well-known/oauth-protected-resource, at the root of this host, where clients look next.`;

/** Finds a renamed WWW-Authenticate header, such as `x-amzn-remapped-www-authenticate`. */
export function renamedChallengeIn(headers: Headers): string | undefined {
  if (headers.has('www-authenticate')) return undefined;
  return [...headers.keys()].find((name) => name.endsWith('-www-authenticate'));
}
