export const BRIDGE_PATH = '/bridge';
export const UPLOAD_PATH = '/bridge/upload';
export const EXPORT_PATH = '/bridge/export';

/** Any token, spelled in the few characters that a WebSocket subprotocol's name may have. */
export function credentialFor(token: string): string {
  const bytes = new TextEncoder().encode(token);
  return `token.${Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}
