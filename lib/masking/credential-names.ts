const ALWAYS =
  /(?:passw(?:or)?ds?|passphrase|passcode|secret|(?:api|access|secret|private|app)keys?|密码|口令|密钥|秘钥|令牌)$|^(?:pwd|pw|pass|pat|jwt|auth|authorization|cookies?|credentials?|otp)$/;
const PASSCODE = /(?:passw(?:or)?ds?|passcode|密码|口令)$|^(?:pwd|pw|pin|pincode|[th]?otp)$/;
/** A word after the one that matters, as in `SECRET_KEY_BASE` or `password2`. */
const QUALIFIER =
  /^(?:\d+|value|base|hash|confirm|confirmation|prod|dev|test|plain|raw|str|string|new|old)$/;
/** These tokens mark a position, or are a language model's. */
const BEFORE_PLAIN_TOKEN =
  /^(?:(?:next|prev)?page|paging|pagination|next|prev|previous|progress|continuation|continue|cursor|sync|resume|scroll|cancel|cancellation|idempotency|max|per|first|last|start|stop|end|eos|bos|pad|unexpected)$/;
const BEFORE_SECRET_KEY =
  /^(?:api|access|secret|private|app|auth|license|signing|encryption|master|subscription|client|account|service|session|admin|role)$/;
const BEFORE_PLAIN_KEY = /^(?:primary|foreign|sort|partition|cache|public|project|issue|object)$/;

/** `githubToken` and `GITHUB_TOKEN` both give `github` and `token`. */
export function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .split(/[\s_.-]+|(?<=[a-z])(?=\d+$)/)
    .filter(Boolean);
}

/** True for `pwd`, `githubToken` and `AMAP_KEY`. False for `page_token`, `token_type` and `key`. */
export function namesCredential(name: string): boolean {
  const [last = '', before = ''] = lastWordsOf(name);
  if (last.endsWith('token')) return !BEFORE_PLAIN_TOKEN.test(last.slice(0, -5) || before);
  if (last !== 'key' && last !== 'keys') return ALWAYS.test(last);
  const isVariable = /^[A-Z\d_]+_KEY$/.test(name) && !BEFORE_PLAIN_KEY.test(before);
  return isVariable || BEFORE_SECRET_KEY.test(before);
}

/** Whether a number under this name is a secret. Under `total_token` or `pass`, it is a count. */
export function namesPasscode(name: string): boolean {
  const [last = '', before = ''] = lastWordsOf(name);
  return PASSCODE.test(last === 'code' ? before : last);
}

/** The words of a name from the last to the first, without the qualifiers at its end. */
function lastWordsOf(name: string): string[] {
  const words = wordsOf(name);
  while (QUALIFIER.test(words.at(-1) ?? '')) words.pop();
  return words.reverse();
}
