// Parses a server's error text for a refused HTTP request. Diagnoses and rules both use this.

const LONGEST_REFUSAL = 2000;

const ABOUT_SESSION = new RegExp(
  [
    '(?:no valid|invalid|unknown|missing|expired)[\\w -]{0,16}session',
    'session(?:[ _-]?id)?(?: header)? (?:is )?(?:not found|required|expired|invalid)',
    'could not find session',
    'no transport found',
    'server not initialized',
  ].join('|'),
  'i',
);

/** An error about the method or params may mention a session, but not the transport's session. */
const ABOUT_MESSAGE = /"code"\s*:\s*-3260[12]/;

const SAYS_MISSING = [
  /([\w-]+) header is (?:absent|missing|required)/i,
  /missing (?:required )?([\w-]+) header/i,
  /missing (?:required )?header\W{1,3}([\w-]+)/i,
];

/** Whether a refusal says that the request's session is missing or unknown. */
export function isAboutSession(refusal: string): boolean {
  const text = refusal.slice(0, LONGEST_REFUSAL);
  return ABOUT_SESSION.test(text) && !ABOUT_MESSAGE.test(text);
}

/** Whether a refusal is a JSON-RPC error about the request's method or params. */
export function isAboutMessage(refusal: string): boolean {
  return ABOUT_MESSAGE.test(refusal.slice(0, LONGEST_REFUSAL));
}

export interface SentRequest {
  /** Takes a name in lower case. */
  header: (name: string) => string | undefined;
  /** The method of the JSON-RPC message in its body. */
  rpcMethod: string | undefined;
}

/** The name of a header that the request had, but that the server's refusal says is missing. */
export function droppedHeader(refusal: string, sent: SentRequest): string | undefined {
  const name = headerSaidMissing(refusal.slice(0, LONGEST_REFUSAL), sent);
  return name !== undefined && sent.header(name.toLowerCase()) ? name : undefined;
}

function headerSaidMissing(text: string, { header, rpcMethod }: SentRequest): string | undefined {
  // "Invalid or missing session ID" does not say which of the two it was.
  if (/invalid or missing|missing or invalid/i.test(text)) return undefined;
  if (/missing session id/i.test(text)) return 'Mcp-Session-Id';
  if (/must accept both/i.test(text))
    return header('accept')?.includes('text/event-stream') && header('accept')?.includes('json')
      ? 'Accept'
      : undefined;
  // The Python SDK says "does not match" for a missing header too.
  if (/mcp-method header does not match/i.test(text))
    return header('mcp-method') === rpcMethod ? 'Mcp-Method' : undefined;
  return SAYS_MISSING.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
}
