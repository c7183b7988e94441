/** The bare media type, if it is well formed. Safe to put in a `data:` URL. */
export function mediaType(declared: string | undefined): string | undefined {
  return /^\s*([\w.+-]+\/[\w.+-]+)\s*(?:;|$)/.exec(declared ?? '')?.[1]?.toLowerCase();
}

/** Undefined if the text is not base64. */
export function decodeBase64(data: string): Uint8Array<ArrayBuffer> | undefined {
  // Newer browsers have this, which is many times as fast.
  const native = Uint8Array as { fromBase64?: (data: string) => Uint8Array<ArrayBuffer> };
  try {
    if (native.fromBase64) return native.fromBase64(data);
    const binary = atob(data);
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
    return bytes;
  } catch {
    return undefined;
  }
}

/** The base64 of a text's UTF-8. */
export function encodeBase64(text: string): string {
  return btoa(
    Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(''),
  );
}
