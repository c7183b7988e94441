import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chunked } from '@/tests/support/arbitraries';
import { FrameTooLargeError } from './line-splitter';
import { sseReader, type ServerSentEvent } from './sse-reader';

function eventsIn(chunks: Buffer[]) {
  const events: ServerSentEvent[] = [];
  chunks.forEach(sseReader((event) => events.push(event)));
  return events;
}

test('any bytes in any chunks give the same events, and do not cost the next one', () => {
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 4 }),
    fc
      .constantFrom('data:', 'event: ', 'id:', 'retry:', ':', '\n', '\n\n', '\r', '\r\n', '你')
      .map((text) => Buffer.from(text)),
  );
  fc.assert(
    fc.property(fc.array(piece, { size: 'medium' }), fc.array(fc.nat()), (pieces, cuts) => {
      const bytes = Buffer.concat([...pieces, Buffer.from('\n\n\ndata: 好\n\n')]);
      const events = eventsIn(chunked(bytes, cuts));
      expect(events).toEqual(eventsIn([bytes]));
      expect(events.at(-1)?.text).toEqual({ raw: '好' });
    }),
  );
});

const pastTheLimit = (line: string) =>
  Array<Buffer>(129).fill(Buffer.from(line.replace('…', 'x'.repeat(1 << 20))));

test.each(['…', 'data: …\n', 'data: …\n: still here\n'])(
  'an event that goes on with %j is refused at the frame limit',
  (line) => {
    expect(() => eventsIn(pastTheLimit(line))).toThrow(FrameTooLargeError);
  },
);

test('the limit is per event, and comments do not count toward it', () => {
  expect(eventsIn([...pastTheLimit(': …\n'), Buffer.from('data: a\n\n')])).toHaveLength(1);
});
