/** An address from a server may be linked to or opened only if it is an http(s) URL. */
export function isWebAddress(address: string): boolean {
  return /^https?:\/\//i.test(address) && URL.canParse(address);
}
