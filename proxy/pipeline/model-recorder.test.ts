import fc from 'fast-check';
import { expect, test } from 'vitest';
import { API_KINDS } from '@/lib/model/api';
import type { EventBody } from '@/lib/trace/events';
import { runs } from '@/tests/support/arbitraries';
import { exchangeOfEvents, requestAfter } from '@/tests/support/model-exchange';
import { STREAMS } from '@/tests/support/scripted-model';
import { KeyMask } from './key-mask';
import { ModelRecorder } from './model-recorder';

const KEY = 'sk-0123456789/abcdef';
const ARGS = '{"id":1234567890123456789,"菜":"面🍜"}';
const REPLY = { reasoning: '想🤔\r\n', text: '好的。\n\ndata: [DONE]\n' };
const cuts = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1 });

/** Records a response that arrives in pieces of these sizes, which are repeated. */
function recorded(api: string, text: string, sizes: number[], status = 200) {
  const events: EventBody[] = [];
  const pipeline = { record: (body: EventBody) => ({ seq: events.push(body) }) };
  const url = new URL('https://llm.test/v1');
  const mask = new KeyMask(url, [['x-api-key', KEY]]);
  const recorder = new ModelRecorder(pipeline as never, {
    url,
    headers: [],
    mask,
    body: { raw: '' },
    api,
  });
  recorder.head(status, []);
  const bytes = Buffer.from(text);
  for (let [start, turn] = [0, 0]; start < bytes.length; turn++)
    recorder.chunk(bytes.subarray(start, (start += sizes[turn % sizes.length] ?? 1)));
  recorder.end();
  const raw = events.map((event) => (event.kind === 'model-chunk' ? event.raw : '')).join('');
  return { raw, exchange: exchangeOfEvents(events) };
}

test.each(API_KINDS)(
  'a %s stream is recorded and read the same, however its bytes are split',
  (api) => {
    const stream = STREAMS[api]({ ...REPLY, calls: [['add', ARGS]] }).join('');
    const starts = fc.constantFrom('', '\ufeff', ': keep-alive\n\n', '\n\n');
    fc.assert(
      fc.property(
        starts,
        fc.constantFrom('\n', '\r\n', '\r'),
        fc.boolean(),
        cuts,
        (start, eol, isTrimmed, sizes) => {
          const text = (start + (isTrimmed ? stream.trimEnd() : stream)).replaceAll('\n', eol);
          const { raw, exchange } = recorded(api, text, sizes);
          expect(raw).toBe(text);
          expect(exchange.status).toBe('done');
          expect(exchange.reply).toMatchObject({
            ...REPLY,
            calls: [{ name: 'add', arguments: ARGS }],
            usage: { input: 100, output: 20 },
          });
          expect(requestAfter(exchange.reply, api)).toContain(':1234567890123456789,');
        },
      ),
      runs(50),
    );
  },
);

test.each(API_KINDS)('a %s stream that ends before its finish reason is a failure', (api) => {
  const events = STREAMS[api]({ calls: [['add', ARGS]] });
  const finish = events.findIndex((event) =>
    /finish_reason|stop_reason|response.completed/.test(event),
  );
  const text = events
    .slice(0, finish + 1)
    .join('')
    .trimEnd();
  fc.assert(
    fc.property(fc.nat(text.length - 1), (length) => {
      expect(recorded(api, text.slice(0, length), [500]).exchange.status).toBe('failed');
    }),
    runs(50),
  );
});

test('a key that an error quotes is masked in any spelling, however the bytes are split', () => {
  const spellings = fc.constantFrom(KEY, encodeURIComponent(KEY), KEY.replace('/', '\\/'));
  fc.assert(
    fc.property(spellings, fc.constantFrom(200, 401), cuts, (key, status, sizes) => {
      const { raw } = recorded('messages', `{\n"error":\n"密钥 ${key}"}`, sizes, status);
      expect(raw).toBe('{\n"error":\n"密钥 ***"}');
    }),
    runs(50),
  );
});
