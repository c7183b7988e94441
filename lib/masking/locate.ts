import { msg } from '@/lib/i18n/text';
import { namesCredential, namesPasscode } from './credential-names';
import { isPlainSetting } from './plain-setting';
import { looksGenerated } from './secret-search';

/** A secret that its place in a text gives away. */
export interface Located {
  start: number;
  value: string;
  /** Why it is taken for a secret, in words for the user. */
  reason: string;
  /** It is likely to be an ordinary word, so it is not sought in other places. */
  isDoubtful?: boolean;
}

const URL_PASSWORD =
  /:\/\/([^\s:/?#"'<>[]{0,256}):(?!\d+[/?#,'])([^\s"<>@]{1,256}(?:@[^\s"'<>@/,]{0,64}){0,8})@/dg;
/** Shapes that secretlint's rules lack, or accept in one length only. Group 1 is the secret. */
const SHAPES: [reason: string, pattern: RegExp][] = [
  [msg`a token in a URL`, /:\/\/([\w-]{20,256})@/dg],
  [msg`a bearer token`, /\bBearer (?=[a-z]{0,64}[A-Z\d_][\w.~+/-]{5})([\w.~+/-]{8,8192}=*)/dg],
  [msg`a JSON Web Token`, /(?<![\w-])(eyJ[\w-]{8,4096}\.eyJ[\w-]{8,16384}\.[\w-]{0,4096})/dg],
  [
    msg`an API key`,
    /\b((?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|AIza)(?=[\w-]{0,64}[A-Z\d])[\w-]{20,512}|A[KS]IA[A-Z\d]{16}\b)/dg,
  ],
];

/** A name and what joins it to a value: `a=`, `"a": `, `--a `, `'--a', ` or `<a>`. */
const NAME =
  /((?<![\w.-])[\w.-]{1,64}|密码|口令|[密秘]钥|令牌)(?:(?:\\{0,7}["']\]?)?[ \t]{0,32}(?:=>|=(?![=:])|[:：](?![=:]|\/\/))[ \t]{0,32}|(?<=--[\w.-]{1,62})(?: (?!-)|\\{0,7}["'], ?(?!\\*["']-))|>(?=[^<]{1,512}<\/))/g;
const LEADING_NAME = new RegExp(`^${NAME.source}`);
/** The word ends where the value of this name begins, as in `abc,token: def`. */
const TRAILING_NAME = /(?:^|[^\w.-])([\w.-]{1,64})[:=]$/;
/** Python's logging starts a line with `INFO:auth:`, where `auth` names the logger. */
const LOG_LEVEL = /\b(?:DEBUG|INFO|WARNING|ERROR|CRITICAL):$/;
/** An object whose fields have names of their own, as in `Basic(user='a')` or `Basic { user: 'a' }`. */
const OBJECT =
  /^(?:[A-Za-z_][\w.]{3,64}[({]){1,4}[A-Za-z_]{2,64}[=:]|^[A-Z][A-Za-z]{1,64} \{ ?\w{1,64}:/;
const QUOTED = /^(?:\w{1,16}\((?:value=)?)?b?(\\*["'`])/;
const SCHEME = /^(?:Bearer|Basic|DPoP|Token|Bot|Api-?Key) +(?=\S)/i;
const UNQUOTED_END = /[\s\p{Cc}"'`，。；]|(?<!\\)\\+["'nrt]|<\/|[&;,](?=[\w.-]{1,64}=)/u;
/** Names that mean a credential only in a URL's query. */
const QUERY_NAME = /^(?:key|ak|sk|sig|(?:[\w-]+-)?signature)$/i;
/** What stands where a secret would: a mask or a variable. */
const PLACEHOLDER = /\*{3}$|^(?:[\s*.…•-]*|\$\{.*|\$[A-Z_]+|\{(?:[A-Za-z_]*|\d)\}|<[\w -]*>?|%s)$/;
/** A type or a state. It may be a secret only if it is given as a string. */
const STATE =
  /^(?:none|null|nil|undefined|true|false|str|string|int|optional|required|missing|invalid|expired|bearer|basic|await|the|not|no|is)$/i;
const CODE =
  /^(?:[A-Za-z_.]+(?:\(\)|[([](?:[a-z_.]*[)\],]?$))|(?:self|this|process\.env)\.|[{[](?:\D*|[^A-Za-z]*)$)/;
const LONGEST_VALUE = 65_536;

/** Finds the passwords of URLs, and the tokens that have a well-known shape. */
export function locateByShape(text: string): Located[] {
  const found: Located[] = [];
  for (const { 1: user, 2: value = '', indices } of text.matchAll(URL_PASSWORD)) {
    // A default such as `postgres:postgres` is also the name of many other things.
    const isDoubtful = value === user;
    if (!PLACEHOLDER.test(value) && !STATE.test(value))
      found.push({
        start: indices?.[2]?.[0] ?? 0,
        value,
        reason: msg`a URL's password`,
        isDoubtful,
      });
  }
  for (const [reason, pattern] of SHAPES)
    for (const { 1: value = '', indices } of text.matchAll(pattern))
      found.push({ start: indices?.[1]?.[0] ?? 0, value, reason });
  return found;
}

/**
 * Finds the values that follow a credential's name, as in a log line, a URL or a command. In a
 * description, what follows `token: ` usually explains the name, and a value may be an example.
 */
export function locateByName(text: string, isDescription = false): Located[] {
  const found: Located[] = [];
  let end = 0;
  for (const { 0: lead, 1: name = '', index } of text.matchAll(NAME)) {
    const isInQuery = /[?&]/.test(text[index - 1] ?? '') && lead.endsWith('=');
    const start = index + lead.length;
    if (start < end || !(namesCredential(name) || (isInQuery && QUERY_NAME.test(name)))) continue;
    const rest = text.slice(start, start + LONGEST_VALUE);
    const value = quotedValue(rest) ?? unquotedValue(rest, name, lead);
    const secret = value && secretNamed(name, value.text, value.isQuoted && !isDescription);
    if (!secret) continue;
    const isLogger =
      lead.endsWith(':') && LOG_LEVEL.test(text.slice(Math.max(index - 10, 0), index));
    if (isLogger && value.isBare && /^\D*$|[=:]/.test(value.text)) continue;
    const isUnsure = isDescription && !looksGenerated(secret.value);
    if (isUnsure && value.isBare && !lead.endsWith('=')) continue;
    const { offset } = value;
    const isDoubtful = [isUnsure, value.isDoubtful, secret.isDoubtful].includes(true);
    found.push({ ...secret, start: start + offset + secret.start, isDoubtful });
    end = start + offset + value.text.length;
  }
  return found;
}

/** The secret in the whole value of a credential's name. A scheme such as `Bearer` is left out. */
export function secretNamed(name: string, text: string, isLiteral = false): Located | undefined {
  const start = SCHEME.exec(text)?.[0].length ?? 0;
  const value = text.slice(start);
  const isFolder = /^(?:OLD)?PWD$/.test(name) && /^(?:[a-z]:)?[\\/]/i.test(value);
  const isDoubtful = STATE.test(value);
  if (
    isFolder ||
    PLACEHOLDER.test(value) ||
    (isDoubtful && !isLiteral) ||
    isPlainSetting(name, value)
  )
    return undefined;
  return { start, value, reason: msg`the value of ${name}`, isDoubtful };
}

interface Value {
  offset: number;
  text: string;
  isDoubtful?: boolean;
  /** Neither quotes nor a scheme set it apart from the words of a sentence. */
  isBare?: boolean;
  isQuoted?: boolean;
}

function quotedValue(rest: string): Value | undefined {
  const [opening, quote] = QUOTED.exec(rest) ?? [];
  if (opening === undefined || quote === undefined) return undefined;
  const inside = rest.slice(opening.length);
  let end = inside.indexOf(quote);
  while (end > 0 && isEscaped(inside, end, quote.length)) end = inside.indexOf(quote, end + 1);
  const [line = ''] = (end < 0 ? inside : inside.slice(0, end)).split('\n', 1);
  const text = line.length === end ? line : line.trimEnd();
  // In `"Your password: ", "a"` the quote closes a string, and opens none.
  return {
    offset: opening.length,
    text: /^[,:)\]}]*(?:\s|$)/.test(text) ? '' : text,
    isQuoted: true,
  };
}

/** Each level of quoting doubles the backslashes, so one backslash of the value takes `width`. */
function isEscaped(line: string, index: number, width: number): boolean {
  let backslashes = 0;
  while (line[index - backslashes - 1] === '\\') backslashes++;
  return Math.floor(backslashes / width) % 2 === 1;
}

function unquotedValue(rest: string, name: string, lead: string): Value | undefined {
  const offset = SCHEME.exec(rest)?.[0].length ?? 0;
  const tail = rest.slice(offset);
  const isCookie = /cookie$/i.test(name);
  // In `auth:token=a` the value is the second name's. A cookie or a password may hold any text.
  const isFreeText = isCookie || namesPasscode(name);
  if (OBJECT.test(tail) || (!isFreeText && startsWithCredential(tail))) return undefined;
  const end = tail.search(isCookie ? /[\r\n"']/ : UNQUOTED_END);
  const word = end < 0 ? tail : tail.slice(0, end);
  const text = word
    .replace(TRAILING_NAME, (label, next: string) => (namesCredential(next) ? '' : label))
    .replace(/[,;)\]}]{1,9}$/, '');
  // A traceback shows source code, such as `token = read_token()` or `password=password`.
  if (CODE.test(word) || text.split('.').at(-1)?.toLowerCase() === name.toLowerCase())
    return undefined;
  const isProse = lead.endsWith(' ') && /^[a-z]+ [a-z]/i.test(tail);
  const isLabel = /^[a-z_.]+[:=]$/.test(text);
  const isBare = offset === 0 || !/\d/.test(text);
  return { offset, text, isDoubtful: isProse || isLabel, isBare };
}

function startsWithCredential(text: string): boolean {
  return namesCredential(LEADING_NAME.exec(text)?.[1] ?? '');
}
