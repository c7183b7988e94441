import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EventBlocks } from './event-blocks';

test('gives each event its exact bytes, wherever the chunks are cut', () => {
  const event = fc
    .tuple(
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.array(fc.constantFrom('data: 你', 'id:1', 'data'), { minLength: 1 }),
    )
    .map(([end, lines]) => Buffer.from(lines.join(end) + end + end));
  fc.assert(
    fc.property(fc.array(event), fc.array(fc.nat(9)), (events, sizes) => {
      const [stream, blocks] = [
        Buffer.concat([...events, Buffer.from('data: cut')]),
        new EventBlocks(),
      ];
      let start = 0;
      const found = [...sizes, Infinity].flatMap((size) =>
        blocks.push(stream.subarray(start, (start += size))),
      );
      expect(found).toEqual(events);
      expect(String(blocks.takeRest())).toBe('data: cut');
    }),
  );
});

test('does not hold back a comment that has no blank line after it', () => {
  expect(new EventBlocks().push(Buffer.from('data: 1\n\n: alive\n')).map(String)).toEqual([
    'data: 1\n\n',
    ': alive\n',
  ]);
});
