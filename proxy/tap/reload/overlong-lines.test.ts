import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chunked, runs } from '@/tests/support/arbitraries';
import { mutated } from '@/tests/support/mutated';
import { overlongLines } from './overlong-lines';

const LONG = '文'.repeat(1000);

function outlinesOf(lines: string[], cuts: number[] = []) {
  const outlines = [];
  const discarded = overlongLines((outline) => outlines.push(outline));
  for (const line of lines)
    for (const part of chunked(Buffer.from(`${line}\n`), cuts)) discarded.write(part);
  return outlines;
}

test('a message gives its own id and method, in any order, spacing and chunks', () => {
  const text = fc.string({ unit: fc.constantFrom(...'"\\,:{}文', ',"id":9}') });
  const members = fc.tuple(fc.oneof(fc.integer(), text), text).chain(([id, inner]) => {
    const params = { id: 8, inner, LONG, last: { id: 9, inner } };
    const all = Object.entries({ jsonrpc: '2.0', id, method: 'tools/call', params });
    return fc.shuffledSubarray(all, { minLength: all.length });
  });
  fc.assert(
    fc.property(members, fc.array(fc.nat()), (entries, cuts) => {
      const message = Object.fromEntries(entries);
      const spaced = `${JSON.stringify(message, null, 1).replaceAll('\n', '')}\r`;
      const outline = { ...message, params: null };
      expect(outlinesOf([JSON.stringify(message), spaced], cuts)).toEqual([outline, outline]);
    }),
    runs(100),
  );
});

test('a damaged line gives one outline, and does not cost the next line its own', () => {
  const whole = `{"id":1,"result":"${LONG}"}`;
  fc.assert(
    fc.property(mutated('{"id":"a","result":{"b":"…"},"c":1}', '[{"id":1,"a":"…"}]'), (line) => {
      const damaged = line.replaceAll('\n', '').replaceAll('…', LONG);
      expect(outlinesOf([damaged, whole])).toEqual([expect.any(Object), { id: 1, result: null }]);
    }),
    runs(100),
  );
});
