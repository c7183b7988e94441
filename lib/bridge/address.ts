export const BRIDGE_PATH = '/bridge';

/** Any token, spelled in the few characters that a WebSocket subprotocol's name may have. */
export function credentialFor(token: string): string {
  const bytes = new TextEncoder().encode(token);
  return `token.${Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}
