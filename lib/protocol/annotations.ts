import { asText } from '@/lib/json/as-text';
import { isObject, type Json } from '@/lib/json/value';
import { excerpt } from '@/lib/text/plain';

const MAX_LENGTH = 500;

/** A block's annotations in one line, however malformed: `audience: user · priority: 0.8`. */
export function describeAnnotations(annotations: Json | undefined): string {
  if (annotations === undefined || annotations === null) return '';
  const facts = Object.entries(isObject(annotations) ? annotations : { annotations }).map(
    ([key, value]) => `${key}: ${wordsFor(value)}`,
  );
  return excerpt(facts.join(' · '), MAX_LENGTH);
}

function wordsFor(value: Json): string {
  if (Array.isArray(value) && value.length > 0) return value.map(wordsFor).join(', ');
  return asText(value);
}
