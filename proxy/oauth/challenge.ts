/** What a server's refusal says of the token that it wants. */
export interface Challenge {
  resourceMetadataUrl?: URL;
  scope?: string;
}
