/** What a server's refusal says of the token that it wants. */
export interface Challenge {
  resourceMetadataUrl?: URL;
  scope?: string;
  /** It took the token, and wants this scope as well. */
  lacksScope?: boolean;
  /** The name that a gateway gave to WWW-Authenticate. Hosts do not read that header, so neither do we. */
  renamedTo?: string;
}

export const RESTORE_CHALLENGE =
  'Have the gateway send the header as WWW-Authenticate. Or serve the protected-resource metadata at /.well-known/oauth-protected-resource, at the root of this host, where clients look next.';

/** Such as `x-amzn-remapped-www-authenticate`. */
export function renamedChallengeIn(headers: Headers): string | undefined {
  if (headers.has('www-authenticate')) return undefined;
  return [...headers.keys()].find((name) => name.endsWith('-www-authenticate'));
}
