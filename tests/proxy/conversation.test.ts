import { describe, expect, test } from 'vitest';
import { API_KINDS } from '@/lib/model/api';
import { transcriptOf } from '@/proxy/chat/conversation';
import { Trace } from '@/proxy/store/trace';
import { chatWith, MODEL_KEY } from '../support/chat';
import { defer } from '../support/connect';
import { sdkServer } from '../support/paths';

const SERVER = [sdkServer('legacy')];

describe.each(API_KINDS)('a conversation over %s', (api) => {
  test('runs a call with its digits intact, hands back the result, and reopens from the trace', async () => {
    const args = '{"a":1234567890123456789,"b":2}';
    const chat = await chatWith(
      SERVER,
      [{ reasoning: '用 add', calls: [['add', args]] }, { text: '好了。' }],
      { api },
    );
    expect(await chat.say('加一下')).toBe('answered');

    const [asking, answering] = chat.turns();
    expect(asking).toMatchObject({
      reasoning: '用 add',
      usage: { input: 100, output: 20 },
      calls: [{ tool: { name: 'add' }, mistakes: [], result: { decision: 'allowed' } }],
    });
    expect(answering?.text).toBe('好了。');
    const frame = chat.events().find(({ seq }) => seq === asking?.calls[0]?.result?.frame);
    expect(frame).toMatchObject({ parent: asking?.seq, raw: expect.stringContaining(args) });
    expect(chat.requests[1]?.raw).toMatch(/1234567890123456789.*12345678901234\d{5}/);
    expect(chat.rows().slice(-4)).toMatchObject([
      { method: 'user', name: '加一下' },
      { method: 'model', status: 'ok', args: 'calls add' },
      { method: 'tools/call', name: 'add', index: chat.trace.rowAt(frame.seq) },
      { method: 'model', status: 'ok', args: '好了。' },
    ]);
    expect(JSON.stringify(chat.requests[0]?.headers)).toContain(MODEL_KEY);
    expect(chat.traceText()).not.toContain(MODEL_KEY);

    const { items } = chat.conversation.transcript;
    await chat.connection.close();
    const trace = new Trace(chat.trace.path, 'read');
    defer(() => trace.close());
    trace.read({});
    expect(transcriptOf(trace, chat.conversation.id).update().items).toEqual(items);
  });
});
