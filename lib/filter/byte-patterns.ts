import { escapeRegExp } from '@/lib/text/literal-pattern';

/**
 * A trace's line may spell these characters in other ways, or `bodyOf` puts them between an event's
 * fields. What lies between them is in the line as it is, or as `\u` escapes.
 */
const UNSURE = /[\0- "\\/:\ud800-\udfff\ufffd]/;
const MAX_PART_LENGTH = 32;

/**
 * Spellings that are rare enough for every line with one to be read: an escape of a printable ASCII
 * character, which may even be part of another escape, and an HTTP status that is not three digits.
 */
const ODD_SPELLINGS = [/\\u00[2-7]/i, /"status"(?!:\d{3}[,}])/];

/**
 * Patterns for the bytes of a trace's line, read as Latin-1. If `containing(text)` finds the text in
 * an event, one of them matches its line. They are apart, because V8 searches for one word quickest.
 * Undefined if the text has nothing to go by.
 */
export function bytePatternsFor(text: string): RegExp[] | undefined {
  const [longest] = text.split(UNSURE).sort((a, b) => b.length - a.length);
  if (!longest) return undefined;
  const part = longest.slice(0, MAX_PART_LENGTH).replace(/[^]/g, patternOf);
  return [new RegExp(part, 'i'), ...ODD_SPELLINGS];
}

function patternOf(character: string): string {
  if (character <= '\x7f') return escapeRegExp(character);
  const spellings = casesOf(character).flatMap((one) => [
    String.fromCharCode(...new TextEncoder().encode(one)),
    // The backslash is doubled in the line, and again if the JSON is inside a text block.
    String.raw`\\{1,4}u${one.charCodeAt(0).toString(16).padStart(4, '0')}`,
  ]);
  return `(?:${spellings.join('|')})`;
}

let everyCharacter: string | undefined;

/** The engine is asked, because `toLowerCase` and `toUpperCase` do not lead from σ to ς. */
function casesOf(character: string): string[] {
  everyCharacter ??= Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code)).join(
    '',
  );
  return everyCharacter.match(new RegExp(character, 'gi')) ?? [];
}
