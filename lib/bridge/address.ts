export const BRIDGE_PATH = '/bridge';
export const UPLOAD_PATH = '/bridge/upload';
export const EXPORT_PATH = '/bridge/export';

/**
 * Encodes the token as hex, because a WebSocket subprotocol's name allows few characters. Its source
 * is copied into the page's HTML, so it may use only globals.
 */
export function credentialFor(token: string): string {
  const bytes = new TextEncoder().encode(token);
  return `token.${Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}
