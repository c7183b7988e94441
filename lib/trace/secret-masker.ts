import type { TraceEvent } from './events';
import { MASK } from './redact';

/** Keys whose string is a credential wherever it stands. */
const SECRET_KEY = String.raw`(?:[\w-]{0,30}(?:api[_-]?key|password|passwd|secret|(?:access|refresh|auth|api|bot)[_-]?token)|token|authorization)`;
const NAMED_SECRETS = [
  String.raw`(?<=(?<!\\)"${SECRET_KEY}"\s{0,3}:\s{0,3}")(?!\*{3}")(?:[^"\\]|\\.){1,4096}(?=")`,
  // JSON in a text block has its quotes and backslashes escaped once more.
  String.raw`(?<=\\"${SECRET_KEY}\\"\s{0,3}:\s{0,3}\\")(?!\*{3}\\")(?:[^"\\]|\\\\(?:\\.|[^"\\])|\\[^"\\]){1,4096}(?=\\")`,
].map((pattern) => new RegExp(pattern, 'gi'));

/** Takes secrets out of events, and counts the places. */
export class SecretMasker {
  masked = 0;
  private readonly patterns: RegExp[];

  constructor(secrets: Iterable<string>) {
    const spellings = new Set([...secrets].flatMap(spellingsOf));
    const patterns = [...spellings]
      .sort((a, b) => b.length - a.length)
      // Digits that stand as a JSON number are left, since stars there would be no JSON.
      .map(
        (text) =>
          (/^\d+$/.test(text) ? `(?<!["\\]]\\s?[:,[]\\s?-?[\\d.]*)` : '') +
          text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'),
      );
    this.patterns = [
      ...(patterns.length > 0 ? [new RegExp(patterns.join('|'), 'g')] : []),
      ...NAMED_SECRETS,
    ];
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

  private text(value: string): string {
    const mask = (): string => (this.masked++, MASK);
    return this.patterns.reduce((text, pattern) => text.replace(pattern, mask), value);
  }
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
