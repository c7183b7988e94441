/** Takes a host name as a URL spells it, or a bare IPv6 address. */
export function isLoopbackHost(hostname: string): boolean {
  return /^(?:(?:.+\.)?localhost|127(?:\.\d{1,3}){3}|\[::1\]|::1)$/i.test(hostname);
}
