import fc from 'fast-check';
import { numberFromDigits } from '@/lib/json/exact-number';

export const digits = fc.stringMatching(/^-?(0|[1-9]\d{0,24})(\.\d{1,22})?([eE][+-]?\d{1,3})?$/);

export const anyKey = fc.oneof(
  fc.constantFrom('a', 'b', '__proto__', 'constructor', '', 'a/b~', '名', '0'),
  fc.string(),
);

export const anyText = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.constantFrom('1.0', 'null', '"', '\\', '\\"', '[{', 'a\r\nb'),
);

/** Any JSON value, with numbers of any spelling. */
export const { value: anyJson } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(null, true, false),
    anyText,
    digits.map(numberFromDigits),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.array(fc.tuple(anyKey, tie('value')), { maxLength: 4 }).map(Object.fromEntries),
  ),
}));

/** Bytes, cut at arbitrary places. */
export function chunked(bytes: Buffer, cuts: number[]) {
  const ends = [...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  return ends.map((end, index) => bytes.subarray(ends[index - 1] ?? 0, end));
}

export const nestedArrays = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);

/** For a property that is too slow for the usual number of runs. `PROPERTY_RUNS` still overrides it. */
export const runs = (usual: number) => ({ numRuns: Number(process.env.PROPERTY_RUNS ?? usual) });
