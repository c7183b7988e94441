import { namesCredential } from './credential-names';
import { isPlainSetting } from './plain-setting';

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
  ['a token in a URL', /:\/\/([\w-]{20,256})@/dg],
  ['a bearer token', /\bBearer (?=[a-z]{0,64}[A-Z\d_][\w.~+/-]{5})([\w.~+/-]{8,8192}=*)/dg],
  ['a JSON Web Token', /(?<![\w-])(eyJ[\w-]{8,4096}\.eyJ[\w-]{8,16384}\.[\w-]{0,4096})/dg],
  [
    'an API key',
    /\b((?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|AIza)(?=[\w-]{0,64}[A-Z\d])[\w-]{20,512}|A[KS]IA[A-Z\d]{16}\b)/dg,
  ],
];

/** A name and what joins it to a value: `a=`, `"a": `, `--a `, `'--a', ` or `<a>`. */
const NAME =
  /((?<![\w.-])[\w.-]{1,64}|密码|口令|[密秘]钥|令牌)(?:(?:\\{0,7}["']\]?)?[ \t]{0,32}(?:=>|[:=：](?![=:]|\/\/))[ \t]{0,32}|(?<=--[\w.-]{1,62})(?: (?!-)|\\{0,7}["'], ?(?!\\*["']-))|>(?=[^<]{1,512}<\/))/g;
const QUOTED = /^(?:\w{1,16}\()?b?(\\*["'`])/;
const SCHEME = /^(?:Bearer|Basic|DPoP|Token|Bot|Api-?Key) +(?=\S)/i;
const UNQUOTED_END = /[\s"'`，。；]|\\+["'nrt]|<\/|[&;,](?=[\w.-]{1,64}=)/;
/** Names that mean a credential only in a URL's query. */
const QUERY_NAME = /^(?:key|ak|sk|sig|(?:[\w-]+-)?signature)$/i;
/** What stands where a secret would: a mask, a variable, a type or a state. */
const NO_SECRET =
  /\*{3}$|^(?:[\s*.…•-]*|\$\{.*|\$[A-Z_]+|\{\w*\}|<[\w -]*>?|%s)$|^(?:none|null|nil|undefined|true|false|str|string|int|optional|required|missing|invalid|expired|bearer|basic|await|the|not|no|is)$/i;
const CODE = /^(?:[A-Za-z_.]+(?:\(\)|[([](?:[a-z_.]*[)\],]?$))|(?:self|this|process\.env)\.|[{[])/;
const LONGEST_VALUE = 65_536;

/** Finds the passwords of URLs, and the tokens that have a well-known shape. */
export function locateByShape(text: string): Located[] {
  const found: Located[] = [];
  for (const { 1: user, 2: value = '', indices } of text.matchAll(URL_PASSWORD)) {
    // A default such as `postgres:postgres` is also the name of many other things.
    const isDoubtful = value === user;
    if (!NO_SECRET.test(value))
      found.push({ start: indices?.[2]?.[0] ?? 0, value, reason: "a URL's password", isDoubtful });
  }
  for (const [reason, pattern] of SHAPES)
    for (const { 1: value = '', indices } of text.matchAll(pattern))
      found.push({ start: indices?.[1]?.[0] ?? 0, value, reason });
  return found;
}

/** Finds the values that follow a credential's name, as in a log line, a URL or a command. */
export function locateByName(text: string): Located[] {
  const found: Located[] = [];
  let end = 0;
  for (const { 0: lead, 1: name = '', index } of text.matchAll(NAME)) {
    const isInQuery = /[?&]/.test(text[index - 1] ?? '') && lead.endsWith('=');
    if (index < end || !(namesCredential(name) || (isInQuery && QUERY_NAME.test(name)))) continue;
    const start = index + lead.length;
    const rest = text.slice(start, start + LONGEST_VALUE);
    const value = quotedValue(rest) ?? unquotedValue(rest, name, lead);
    const secret = value && secretNamed(name, value.text);
    if (!secret) continue;
    const { offset, isDoubtful } = value;
    found.push({ ...secret, start: start + offset + secret.start, isDoubtful });
    end = start + offset + value.text.length;
  }
  return found;
}

/** The secret in the whole value of a credential's name. A scheme such as `Bearer` is left out. */
export function secretNamed(name: string, text: string): Located | undefined {
  const start = SCHEME.exec(text)?.[0].length ?? 0;
  const value = text.slice(start);
  const isFolder = /^(?:OLD)?PWD$/.test(name) && /^(?:[a-z]:)?[\\/]/i.test(value);
  if (isFolder || NO_SECRET.test(value) || isPlainSetting(name, value)) return undefined;
  return { start, value, reason: `the value of ${name}` };
}

interface Value {
  offset: number;
  text: string;
  isDoubtful?: boolean;
}

function quotedValue(rest: string): Value | undefined {
  const [opening, quote] = QUOTED.exec(rest) ?? [];
  if (opening === undefined || quote === undefined) return undefined;
  const [line = ''] = rest.slice(opening.length).split('\n', 1);
  let end = line.indexOf(quote);
  while (end > 0 && isEscaped(line, end, quote.length)) end = line.indexOf(quote, end + 1);
  const text = end < 0 ? line.trimEnd() : line.slice(0, end);
  // In `"Your password: ", "a"` the quote closes a string, and opens none.
  return { offset: opening.length, text: /^[,:)\]}]*(?:\s|$)/.test(text) ? '' : text };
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
  const end = tail.search(/cookie$/i.test(name) ? /[\r\n"']/ : UNQUOTED_END);
  const word = end < 0 ? tail : tail.slice(0, end);
  const text = word.replace(/[,;)\]}]{1,9}$/, '');
  // A traceback shows source code, such as `token = read_token()` or `password=password`.
  if (CODE.test(word) || text.split('.').at(-1)?.toLowerCase() === name.toLowerCase())
    return undefined;
  const isProse = lead.endsWith(' ') && /^[a-z]+ [a-z]/i.test(tail);
  return { offset, text, isDoubtful: isProse };
}
