/** What a server's refusal says of the token that it wants. */
export interface Challenge {
  resourceMetadataUrl?: URL;
  scope?: string;
  /** It took the token, and wants this scope as well. */
  lacksScope?: boolean;
}
