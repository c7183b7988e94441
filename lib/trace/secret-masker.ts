import { MASK } from '@/lib/masking/redact';
import { escapeRegExp } from '@/lib/text/literal-pattern';
import type { TraceEvent } from './events';

/** Matches keys whose string value is always treated as a credential. */
const SECRET_KEY = String.raw`(?:[\w-]{0,30}(?:(?:api|secret|private|access)[_.-]?key|password|passwd|secret|(?:access|refresh|auth|api|bot|[_-])token)|token|authorization)`;
const NAMED_SECRETS = [
  String.raw`(?<=(?<!\\)"${SECRET_KEY}"\s{0,3}:\s{0,3}")(?!\*{3}")(?:[^"\\]|\\.){1,65536}(?=")`,
  // JSON in a text block has its quotes and backslashes escaped once more.
  String.raw`(?<=\\"${SECRET_KEY}\\"\s{0,3}:\s{0,3}\\")(?!\*{3}\\")(?:[^"\\]|\\\\(?:\\.|[^"\\])|\\[^"\\]){1,65536}(?=\\")`,
  // A Python dict, a query string, or a command line.
  String.raw`(?<='${SECRET_KEY}': ')(?!\*{3})[^'"\\]{1,65536}(?=')`,
  String.raw`(?<=\b${SECRET_KEY}=|--${SECRET_KEY}(?: |', '))(?!\*{3})[^\s&'"\\]{1,65536}`,
].map((pattern) => new RegExp(pattern, 'gi'));

/** Logged secrets, such as `token: 'abc'`. Source code and descriptions can match these too. */
const PRINTED_SECRETS = [
  // Text that starts with a space or JSON punctuation is not a value.
  String.raw`(?<=\b${SECRET_KEY} ?[:=] ?\\?['"])(?!\*{3}|[\s,:\]}])[^'"\\]{1,65536}(?=\\?['"])`,
  String.raw`(?<=\bauthorization: (?:Bearer|Basic|DPoP|Token|Bot|Api-?Key) )[\w.~+/=-]{1,65536}`,
].map((pattern) => new RegExp(pattern, 'gi'));

type Source = 'exported' | 'omitted';

const SHORTEST_LEARNED = 6;
const MAX_LEARNED = 200;
/** A logger may wrap a line inside a secret, so a prefix this long is masked at a line's end. */
const MASKED_PREFIX_LENGTH = 12;

/** Masks the secrets in trace events, and counts the masked places. */
export class SecretMasker {
  maskedCount = 0;
  private readonly secrets: Set<string>;
  private known: RegExp | undefined;
  /** Counted separately, so that omitted lines cannot use up the limit for exported lines. */
  private readonly learned = { exported: 0, omitted: 0 };

  constructor(secrets: Iterable<string>) {
    this.secrets = new Set(secrets);
    this.known = patternFor(this.secrets);
  }

  /** Masks one trace line, which holds an event as JSON. */
  maskLine(text: string): string {
    const before = this.maskedCount;
    const event = JSON.parse(text, (key, value: unknown) =>
      typeof value === 'string' && !['kind', 'from', 'phase', 'rawBase64'].includes(key)
        ? this.text(value)
        : value,
    ) as TraceEvent;
    // `rawBase64` is dropped, because it would still hold the secret.
    return this.maskedCount === before ? text : JSON.stringify({ ...event, rawBase64: undefined });
  }

  /** Learns the secrets in a line that the export omits, because later lines may repeat them. */
  learnFrom(text: string): void {
    JSON.parse(
      text,
      (_, value: unknown) => typeof value === 'string' && this.namedIn(value, 'omitted'),
    );
  }

  /** Finds all secrets before masking any, because a mask could hide another secret's key or start. */
  private text(value: string): string {
    const found = [
      ...this.namedIn(value, 'exported'),
      ...(this.known ? value.matchAll(this.known) : []),
    ];
    let [masked, end] = ['', -1];
    for (const { 0: secret, index } of found.sort((a, b) => a.index - b.index)) {
      if (index > end) {
        masked += value.slice(Math.max(end, 0), index) + MASK;
        this.maskedCount++;
      }
      end = Math.max(end, index + secret.length);
    }
    return masked + value.slice(Math.max(end, 0));
  }

  private namedIn(value: string, source: Source): RegExpExecArray[] {
    const named = NAMED_SECRETS.flatMap((pattern) => [...value.matchAll(pattern)]);
    const printed = PRINTED_SECRETS.flatMap((pattern) => [...value.matchAll(pattern)]);
    // `token: "string"` is masked here but not learned, or "string" would be masked in every schema.
    const notWords = printed.filter(([secret]) => /[^a-z ]/i.test(secret));
    for (const [secret] of [...named, ...notWords]) this.learn(secret, source);
    return [...named, ...printed];
  }

  /** Remembers a secret, because it may appear again later without its key. */
  private learn(found: string, source: Source): void {
    // Drop punctuation after an unquoted value, or masking would remove the frame's own JSON syntax.
    const secret = found.replace(/[,\]}]{1,9}$/, '');
    if (
      secret.length < SHORTEST_LEARNED ||
      this.secrets.has(secret) ||
      ++this.learned[source] > MAX_LEARNED
    )
      return;
    this.known = patternFor(this.secrets.add(secret));
  }
}

function patternFor(secrets: Set<string>): RegExp | undefined {
  const whole = [...new Set([...secrets].flatMap(encodingsOf))]
    .sort((a, b) => b.length - a.length)
    // Digits inside a JSON number are not masked, because `***` there would be invalid JSON.
    .map((text) =>
      /^\d+$/.test(text)
        ? String.raw`(?<![:,[]\s?-?[\d.]{0,30})${text}|${text}(?![\d.]{0,30}\s?[,\]}])`
        : escapeRegExp(text),
    );
  const cutOff = [...secrets]
    .filter((secret) => secret.length > MASKED_PREFIX_LENGTH)
    .map(
      (secret) =>
        String.raw`${escapeRegExp(secret.slice(0, MASKED_PREFIX_LENGTH))}[\w.~+/=-]*(?=\s*$)`,
    );
  return whole.length > 0 ? new RegExp([...whole, ...cutOff].join('|'), 'g') : undefined;
}

/** A secret as plain text, URL-encoded, and JSON-escaped once or twice by JavaScript or Python. */
function encodingsOf(secret: string): string[] {
  const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
  const inAscii = inJson(secret).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  const once = [inJson(secret), inAscii];
  return [
    secret,
    new URLSearchParams({ v: secret }).toString().slice(2),
    ...once,
    ...once.map(inJson),
  ];
}
