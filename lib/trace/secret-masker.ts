import { MASK } from '@/lib/masking/redact';
import { literalPattern } from '@/lib/text/literal-pattern';
import type { TraceEvent } from './events';

/** Keys whose string is a credential wherever it stands. */
const SECRET_KEY = String.raw`(?:[\w-]{0,30}(?:(?:api|secret|private|access)[_.-]?key|password|passwd|secret|(?:access|refresh|auth|api|bot|[_-])token)|token|authorization)`;
const NAMED_SECRETS = [
  String.raw`(?<=(?<!\\)"${SECRET_KEY}"\s{0,3}:\s{0,3}")(?!\*{3}")(?:[^"\\]|\\.){1,65536}(?=")`,
  // JSON in a text block has its quotes and backslashes escaped once more.
  String.raw`(?<=\\"${SECRET_KEY}\\"\s{0,3}:\s{0,3}\\")(?!\*{3}\\")(?:[^"\\]|\\\\(?:\\.|[^"\\])|\\[^"\\]){1,65536}(?=\\")`,
  // A Python dict, a query string, or a command line.
  String.raw`(?<='${SECRET_KEY}': ')(?!\*{3})[^'"\\]{1,65536}(?=')`,
  String.raw`(?<=\b${SECRET_KEY}=|--${SECRET_KEY}(?: |', '))(?!\*{3})[^\s&'"\\]{1,65536}`,
].map((pattern) => new RegExp(pattern, 'gi'));

/** As a logger prints them, and as source code and descriptions have them too. */
const PRINTED_SECRETS = [
  // What begins like JSON's own punctuation is no value.
  String.raw`(?<=\b${SECRET_KEY} ?[:=] ?\\?['"])(?!\*{3}|[\s,:\]}])[^'"\\]{1,65536}(?=\\?['"])`,
  String.raw`(?<=\bauthorization: (?:Bearer|Basic|DPoP|Token|Bot|Api-?Key) )[\w.~+/=-]{1,65536}`,
].map((pattern) => new RegExp(pattern, 'gi'));

type Source = 'exported' | 'studied';

const SHORTEST_LEARNED = 6;
const MAX_LEARNED = 200;
/** A logger may wrap a line within a secret. This much of its start gives it away. */
const TELLING_START = 12;

/** Takes secrets out of events, and counts the places. */
export class SecretMasker {
  masked = 0;
  private readonly secrets: Set<string>;
  private known: RegExp | undefined;
  /** Counted apart, so that the lines which are left out cannot use up the others' share. */
  private readonly learned = { exported: 0, studied: 0 };

  constructor(secrets: Iterable<string>) {
    this.secrets = new Set(secrets);
    this.known = patternFor(this.secrets);
  }

  /** An event's line of JSON, masked. */
  line(text: string): string {
    const before = this.masked;
    const event = JSON.parse(text, (key, value: unknown) =>
      typeof value === 'string' && !['kind', 'from', 'phase', 'rawBase64'].includes(key)
        ? this.text(value)
        : value,
    ) as TraceEvent;
    // The bytes would still hold what was masked in their text.
    return this.masked === before ? text : JSON.stringify({ ...event, rawBase64: undefined });
  }

  /** Learns the secrets of a line that is left out, since later lines may repeat them. */
  study(text: string): void {
    JSON.parse(
      text,
      (_, value: unknown) => typeof value === 'string' && this.namedIn(value, 'studied'),
    );
  }

  /** All are sought in the text as it was, since masking one could spoil the name or the start of another. */
  private text(value: string): string {
    const found = [
      ...this.namedIn(value, 'exported'),
      ...(this.known ? value.matchAll(this.known) : []),
    ];
    let [masked, end] = ['', -1];
    for (const { 0: secret, index } of found.sort((a, b) => a.index - b.index)) {
      if (index > end) {
        masked += value.slice(Math.max(end, 0), index) + MASK;
        this.masked++;
      }
      end = Math.max(end, index + secret.length);
    }
    return masked + value.slice(Math.max(end, 0));
  }

  private namedIn(value: string, source: Source): RegExpExecArray[] {
    const named = NAMED_SECRETS.flatMap((pattern) => [...value.matchAll(pattern)]);
    const printed = PRINTED_SECRETS.flatMap((pattern) => [...value.matchAll(pattern)]);
    // `token: "string"` must not take that word out of every schema.
    const unlikeWords = printed.filter(([secret]) => /[^a-z ]/i.test(secret));
    for (const [secret] of [...named, ...unlikeWords]) this.learn(secret, source);
    return [...named, ...printed];
  }

  /** What was sent as a password may come back under no name. */
  private learn(found: string, source: Source): void {
    // Punctuation after an unquoted value would take a frame's own with it.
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
  const whole = [...new Set([...secrets].flatMap(spellingsOf))]
    .sort((a, b) => b.length - a.length)
    // Digits that stand as a JSON number are left, since stars there would be no JSON.
    .map((text) =>
      /^\d+$/.test(text)
        ? String.raw`(?<![:,[]\s?-?[\d.]{0,30})${text}|${text}(?![\d.]{0,30}\s?[,\]}])`
        : literalPattern(text),
    );
  const cutOff = [...secrets]
    .filter((secret) => secret.length > TELLING_START)
    .map(
      (secret) => String.raw`${literalPattern(secret.slice(0, TELLING_START))}[\w.~+/=-]*(?=\s*$)`,
    );
  return whole.length > 0 ? new RegExp([...whole, ...cutOff].join('|'), 'g') : undefined;
}

/** As it is, in a URL, and in JSON or JSON within JSON, the way JavaScript and Python each write that. */
function spellingsOf(secret: string): string[] {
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
