import RandExp from 'randexp';
import { numberAt, stringAt } from '@/lib/json/value';
import type { Field, FieldOf } from './field';
import { formatSample, holdsBase64 } from './formats';

const MAX_EXAMPLE_LENGTH = 10_000;

/** A whole number from zero up to, but not including, `limit`. */
export type PickIndex = (limit: number) => number;

/** Each `variant` gives a different string, for arrays whose items must be unique. */
export function exampleString(field: Field, key: string, variant: number, pick: PickIndex): string {
  const { keywords } = field;
  const sample = formatSample(field, variant);
  if (sample !== undefined) return sample;
  if (holdsBase64(field)) return btoa(`example ${variant + 1}`);

  const min = Math.min(numberAt(keywords, 'minLength') ?? 0, MAX_EXAMPLE_LENGTH);
  const max = numberAt(keywords, 'maxLength') ?? Infinity;
  const words = `${variant === 0 ? '' : `${variant.toString(36)} `}example ${key}`.trim();
  const plain = Array.from(words.padEnd(min, 'x')).slice(0, Math.max(max, 0)).join('');
  const pattern = stringAt(keywords, 'pattern');
  return (
    (pattern === undefined ? undefined : stringMatching(pattern, plain, min, max, pick)) ?? plain
  );
}

function stringMatching(
  pattern: string,
  plain: string,
  min: number,
  max: number,
  pick: PickIndex,
): string | undefined {
  try {
    const test = new RegExp(pattern, 'u');
    if (test.test(plain)) return plain;
    const generator = new RandExp(pattern);
    for (let extra = 0; extra < 200; extra++) {
      generator.max = (extra % 20) + (extra < 100 ? 3 : min);
      let work = 0;
      generator.randInt = (low, high) => {
        const picked = low + pick(high - low + 1);
        if ((work += low > 0 ? picked : 1) > MAX_EXAMPLE_LENGTH) throw new RangeError('Too long');
        return picked;
      };
      const text = generator.gen();
      if (text.length >= min && text.length <= max && test.test(text)) return text;
    }
  } catch {
    // The pattern is in another language's dialect, or asks for more text than an example should have.
  }
  return undefined;
}

export function exampleNumber({ keywords, integer }: FieldOf<'number'>, variant: number): number {
  const bound = (key: string, otherwise: number): number => numberAt(keywords, key) ?? otherwise;
  const [above, below] = [
    bound('exclusiveMinimum', -Infinity),
    bound('exclusiveMaximum', Infinity),
  ];
  const [low, high] = [
    Math.max(bound('minimum', -Infinity), above),
    Math.min(bound('maximum', Infinity), below),
  ];
  const step = Math.abs(bound('multipleOf', 1)) || 1;

  const start = Math.round(Math.min(Math.max(1, low), high) / step);
  const multiples = Array.from({ length: 2 * variant + 200 }, (_, index) => {
    const offset = index % 2 === 0 ? -index / 2 : (index + 1) / 2;
    return Number(((start + offset) * step).toPrecision(15));
  });
  const between =
    'multipleOf' in keywords ? [] : [2, 3, 4, 5].map((part) => low + (high - low) / part);
  const valid = [...multiples, ...between].filter(
    (number) =>
      number >= low &&
      number <= high &&
      number > above &&
      number < below &&
      (!integer || Number.isInteger(number)),
  );
  return valid[variant % valid.length] ?? 0;
}
