import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { setupOf } from '@/lib/host-chat/views';
import { hostChatsOf } from '@/proxy/store/host-chats';
import { Trace } from '@/proxy/store/trace';
import { conversationsIn } from '../support/host-views';
import { sse } from '../support/model-exchange';
import { scratchFolder } from '../support/paths';
import { STREAMS, type ScriptedReply } from '../support/scripted-model';

const TOOLS = [{ function: { name: 'weather', description: 'Gives the forecast.' } }];
const user = (content: unknown) => ({ role: 'user', content });
const said = (content: string) => ({ role: 'assistant', content });
const called = (id: string, args = '{}') => ({
  role: 'assistant',
  tool_calls: [{ id, function: { name: 'weather', arguments: args } }],
});
const result = (id: string, content: string) => ({ role: 'tool', tool_call_id: id, content });
const CALL: ScriptedReply = { calls: [['weather', '{}']] };
const ROUND = [user('Q'), called('call_0_0'), result('call_0_0', 'Sun')];

function recording() {
  const trace = new Trace(join(scratchFolder(onTestFinished), 'model.jsonl'));
  onTestFinished(() => trace.close());
  const append = (event: object) => trace.append(1, { from: 'client', ...event } as never).seq;
  /** Records a request, and returns what records its response. */
  const send = (api: string | undefined, body: object) => {
    const [url, raw] = ['https://llm.test/v1', JSON.stringify(body)];
    const request = append({ kind: 'model-request', url, headers: [], api, raw, tap: true });
    return (response: string, status = 200) => {
      append({ kind: 'model-response', request, status, headers: [] });
      append({ kind: 'model-chunk', request, raw: response });
      append({ kind: 'model-end', request });
    };
  };
  const ask = (messages: object[], reply: ScriptedReply | 500, system = 'S', tools = TOOLS) => {
    const body = { messages: [{ role: 'system', content: system }, ...messages], tools };
    const respond = send('chat-completions', body);
    if (reply === 500) respond('', 500);
    else respond(STREAMS['chat-completions'](reply).join(''));
  };
  const shown = async () =>
    (await conversationsIn(trace)).map((turns) =>
      turns.map(({ lines, notes }) => (Object.keys(notes).length > 0 ? [notes, ...lines] : lines)),
    );
  return { trace, send, ask, shown };
}

test('a title and a second session with the same question are conversations of their own', async () => {
  const { ask, shown } = recording();
  for (let session = 0; session < 2; session++) {
    ask([user('Q')], CALL);
    ask([user('Q')], { text: 'Title' }, 'Write a title.', []);
    ask(ROUND, { text: 'A' });
  }
  const session = [[['user: Q', 'weather → Sun'], ['model: A']], [['user: Q', 'model: Title']]];
  expect(await shown()).toEqual([...session, ...session]);
});

test('a retry stays in its conversation, and a moved cache marker changes nothing', async () => {
  const { ask, shown } = recording();
  const marked = (text: string) => user([{ type: 'text', text, cache_control: { type: 'a' } }]);
  ask([marked('Q')], 500);
  ask([marked('Q')], { text: 'A' });
  ask([user('Q'), said('A\n'), marked('Q')], { text: 'A' });
  expect(await shown()).toEqual([
    [['user: Q'], [{ isRetry: true }, 'model: A'], ['user: Q', 'model: A']],
  ]);
});

test('side requests that carry the history are marked, and the conversation goes on', async () => {
  const { ask, shown } = recording();
  const start = [user('Q'), said('A')];
  ask([user('Q')], { text: 'A' });
  ask([...start, user('Who is next?')], { text: 'User' }, 'Judge.', []);
  ask([...start, user('Suggest one.')], { text: 'Why?' });
  ask([...start, user('Q2')], { text: 'A2' });
  expect(await shown()).toEqual([
    [
      ['user: Q', 'model: A'],
      [{ standing: 'aside' }, 'user: Who is next?', 'model: User'],
      [{ standing: 'dropped' }, 'user: Suggest one.', 'model: Why?'],
      ['user: Q2', 'model: A2'],
    ],
  ]);
});

test("an agent that works on a copy of the history does not change the conversation's tools", async () => {
  const { ask, shown } = recording();
  const all = [...TOOLS, { function: { name: 'b' } }, { function: { name: 'c' } }];
  const [start, task] = [[user('Q'), said('A')], user('Take notes.')];
  ask([user('Q')], { text: 'A' }, 'S', all);
  ask([...start, task], CALL, 'Notes');
  ask([...start, task, ...ROUND.slice(1)], { text: 'Noted' }, 'Notes');
  ask([...start, user('Q2')], { text: 'A2' }, 'S', all);
  expect(await shown()).toEqual([
    [
      ['user: Q', 'model: A'],
      [{ standing: 'aside' }, 'user: Take notes.', 'weather → Sun'],
      [{ standing: 'aside' }, 'model: Noted'],
      ['user: Q2', 'model: A2'],
    ],
  ]);
});

test('a pruned result does not replace what the model first got, and a summary continues', async () => {
  const { ask, shown } = recording();
  const summary = 'The user asked for the weather twice. '.repeat(5).trim();
  const pruned = [...ROUND.with(2, result('call_0_0', 'Cleared')), called('call_0_0', '{"a":1}')];
  ask([user('Q')], CALL);
  ask(ROUND, { calls: [['weather', '{ "a": 1 }']] });
  ask([...pruned, result('call_0_0', 'Rain')], { text: summary });
  ask([user(`<old_history>${summary}</old_history>`), user('Q2')], { text: 'A2' });
  expect(await shown()).toEqual([
    [
      ['user: Q', 'weather → Sun'],
      ['weather → Rain'],
      [{ leftOut: 1 }, 'result: Cleared', `model: ${summary}`],
      [{ leftOut: 5, isGuessed: true }, expect.stringMatching(/^context/), 'user: Q2', 'model: A2'],
    ],
  ]);
});

test('a change of the system prompt or the tools is noted at its request', async () => {
  const { ask, shown, trace } = recording();
  const tools = [
    { function: { name: 'weather', description: 'New.' } },
    { function: { name: 'b' } },
  ];
  ask([user('Q')], CALL, 'Same\nMonday');
  ask(ROUND, { text: 'A' }, 'Same\nTuesday', tools);
  const changes = { systemSince: 1, tools: { added: ['b'], removed: [], changed: ['weather'] } };
  expect((await shown())[0][1]).toEqual([changes, 'model: A']);
  const { systemChange, shares } = setupOf(await hostChatsOf(trace), 5);
  expect(systemChange).toEqual({ removed: ['Monday'], added: ['Tuesday'] });
  expect(shares).toMatchObject({ results: 1, images: 0 });
  expect(shares.tools).toBeGreaterThan(shares.system);
});

test('previous_response_id continues a conversation', async () => {
  const { send, shown } = recording();
  const item = { type: 'function_call', call_id: 'c', name: 'weather', arguments: '{}' };
  const done = (id: string, ...output: object[]) =>
    sse({ type: 'response.completed', response: { id, output } });
  const input = [{ type: 'function_call_output', call_id: 'c', output: 'Sun' }];
  const respond = send('responses', { input: 'Q' });
  expect(await shown()).toEqual([[['user: Q']]]);
  respond(done('r1', item));
  send('responses', { previous_response_id: 'r1', input })('', 500);
  send('responses', { previous_response_id: 'r1', input })(done('r2'));
  send('responses', { previous_response_id: 'r2', input: 'Q2' });
  send('responses', { previous_response_id: 'elsewhere', input });
  expect(await shown()).toEqual([
    [['user: Q', 'weather → Sun'], [], [{ isRetry: true }], ['user: Q2']],
    [[{ lacksHistory: true }, 'result: Sun']],
  ]);
});

test('a call in XML gets the result that a user message brings', async () => {
  const { ask, shown, trace } = recording();
  const system = 'use_mcp_tool\n# Connected MCP Servers';
  const xml = '<use_mcp_tool><tool_name>weather</tool_name></use_mcp_tool>';
  const answer = user("[use_mcp_tool for 's'] Result:\nSun");
  ask([user('<task>Q</task>')], { text: xml }, system, []);
  ask([user('<task>Q</task>'), said(xml), answer], { text: 'A' }, system, []);
  expect(await shown()).toEqual([[['user: Q', 'weather → Sun'], ['model: A']]]);
  expect(trace.history.row(0).args).toBe('calls weather (use_mcp_tool)');
});

test('requests that cannot be read are kept together', async () => {
  const { send, trace } = recording();
  send(undefined, { prompt: 'Hi' })('{}');
  send('messages', { messages: 'Hi' })('', 400);
  const { conversations } = await hostChatsOf(trace);
  expect([...conversations.values()].map(({ summary }) => summary)).toMatchObject([
    { kind: 'unreadable', requestCount: 2 },
  ]);
});

test('agents that share a context and take turns in any order are told apart', async () => {
  const orders = fc.array(fc.nat(2), { minLength: 1, maxLength: 12 });
  const check = async (order: number[]) => {
    const { ask, shown } = recording();
    const histories = new Map<number, object[]>();
    const expected = new Map<number, string[][]>();
    for (const [step, agent] of order.entries()) {
      const history = histories.get(agent) ?? [user('<a_b>Same</a_b>'), user(`Task ${agent}`)];
      ask(history, CALL);
      histories.set(agent, [...history, called('call_0_0'), result('call_0_0', `R${step}`)]);
      const start = expected.has(agent) ? [] : ['context: <a_b>Same</a_b>', `user: Task ${agent}`];
      const answer = order.lastIndexOf(agent) === step ? '?' : `R${step}`;
      expected.set(agent, [...(expected.get(agent) ?? []), [...start, `weather → ${answer}`]]);
    }
    expect(await shown()).toEqual([...expected.values()]);
  };
  await fc.assert(fc.asyncProperty(orders, check), { numRuns: 25 });
});
