import fc from 'fast-check';
import { expect, test } from 'vitest';
import { API_KINDS, type ModelMessage } from '@/lib/model/api';
import { inPromptStyle } from '@/lib/model/prompt-style';
import { runs } from '@/tests/support/arbitraries';
import { requestText } from '@/tests/support/model-exchange';
import { additionsOf } from './additions';
import { keyOf, piecesOf } from './pieces';
import { readRequest } from './read-request';

const read = (api: string, body: unknown) => readRequest({ api, raw: JSON.stringify(body) });
const text = (words: string) => ({ type: 'text' as const, text: words });
const QUICK = runs(50);
const IMAGE = { type: 'image' as const, mimeType: 'image/png', data: 'AAAA' };
const SCHEMA = { type: 'object', properties: { city: { type: 'string' }, more: {} } };
const TOOLS = [{ name: 'weather', description: '天气\n"now"', schema: SCHEMA }];

const words = fc
  .array(fc.constantFrom('a', '"', '\\', '}', '<b>', '饿', '😀', 'x\ny'), { minLength: 1 })
  .map((pieces) => pieces.join(''));
const conversations = fc
  .array(fc.tuple(words, words, fc.array(fc.tuple(fc.bigInt(), words), { maxLength: 3 })), {
    minLength: 1,
    maxLength: 3,
  })
  .map((rounds) =>
    rounds.flatMap(([question, answer, calls], round): ModelMessage[] => {
      const named = (index: number) => ({ id: `c${round}_${index}`, name: 'weather' });
      const reply = {
        text: answer,
        reasoning: '',
        calls: calls.map(([n], index) => ({ ...named(index), arguments: `{"n":${n}}` })),
      };
      const outputs = calls.map(([, result], index) => ({
        ...named(index),
        parts: [text(result)],
        isError: false,
      }));
      return [
        { role: 'user', parts: [text(question), IMAGE] },
        { role: 'assistant', reply },
        ...(calls.length > 0 ? [{ role: 'tool' as const, outputs }] : []),
      ];
    }),
  );

test.each(API_KINDS)('what is written for %s is read back, with exact numbers', (api) => {
  fc.assert(
    fc.property(words, conversations, (system, messages) => {
      const raw = requestText(api, { system, messages, tools: TOOLS });
      expect(readRequest({ api, raw })).toMatchObject({ system, messages, tools: TOOLS });
    }),
    QUICK,
  );
});

test('our prompt style is read as tools, calls and results', () => {
  fc.assert(
    fc.property(fc.constantFrom(...API_KINDS), conversations, (api, messages) => {
      const raw = requestText(
        api,
        inPromptStyle({ model: 'm', system: '', messages, tools: TOOLS }),
      );
      const withoutIds = JSON.parse(JSON.stringify(messages).replace(/"c\d_\d"/g, '""'));
      expect(readRequest({ api, raw })).toMatchObject({ messages: withoutIds, tools: TOOLS });
    }),
    QUICK,
  );
});

// prettier-ignore
const KEYS = ['role', 'type', 'content', 'parts', 'text', 'name', 'tools', 'tool_calls', 'function', 'arguments', 'output', 'functionCall', 'functionResponse', 'response', 'functionDeclarations', 'source', 'image_url', '__proto__'];
// prettier-ignore
const VALUES = ['user', 'assistant', 'model', 'tool', 'system', 'tool_use', 'tool_result', 'function_call', 'function_call_output', 'namespace', 'tool_call', 'tool_search', '<tools>\n{\n<tool_call>', '# Connected MCP Servers <use_mcp_tool>', '<a_b>', '', null, 1, true];
const { junk } = fc.letrec((tie) => ({
  junk: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(...VALUES),
    fc.array(tie('junk'), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom(...KEYS), tie('junk'), { maxKeys: 5 }),
  ),
}));

test.each([...API_KINDS, 'gemini'])('a list of any messages is read as %s', (api) => {
  fc.assert(
    fc.property(fc.array(junk), junk, junk, (list, tools, system) => {
      const lists = { messages: list, input: list, contents: list };
      const request = read(api, { ...lists, tools, system, systemInstruction: system });
      const pieces = piecesOf(request.messages);
      expect(pieces.map(keyOf).every(Number.isSafeInteger)).toBe(true);
      for (const { parts } of additionsOf(pieces, [...pieces.keys()]))
        for (const part of parts) expect(part.text ?? part.data).toBeTypeOf('string');
    }),
    QUICK,
  );
});

test.each([
  ['chat-completions', '{"messages":'],
  ['chat-completions', '{"prompt":"Hi"}'],
  ['gemini', '[]'],
  ['constructor', '{"messages":[]}'],
  [undefined, '{"messages":[]}'],
])('%s with %s is not read', (api, raw) => {
  expect(readRequest({ api, raw })).toBeUndefined();
});

test('Gemini is read in either spelling', () => {
  const inlineData = { mimeType: 'image/png', data: 'AAAA' };
  const answer = (response: object, parts?: object[]) => ({
    functionResponse: { name: 'weather', response, parts },
  });
  const body = JSON.stringify({
    systemInstruction: { parts: [{ text: 'Be brief.' }] },
    tools: [{ functionDeclarations: [{ name: 'weather', parametersJsonSchema: SCHEMA }] }],
    contents: [
      { parts: { text: 'Hi' } },
      {
        role: 'model',
        parts: [{ text: 'Hm', thought: true }, { functionCall: { name: 'weather', args: {} } }],
      },
      {
        role: 'user',
        parts: [answer({ output: 'Sun' }, [{ inlineData }]), answer({ error: 'No' }), answer({})],
      },
    ],
  });
  const snakeCase = body.replace(/"[a-z]+[A-Z]\w+":/g, (key) =>
    key.replace(/[A-Z]/g, '_$&').toLowerCase(),
  );
  for (const raw of [body, snakeCase, `{"request":${body}}`])
    expect(readRequest({ api: 'gemini', raw })).toMatchObject({
      system: 'Be brief.',
      tools: [{ name: 'weather', schema: SCHEMA }],
      messages: [
        { role: 'user', parts: [text('Hi')] },
        { reply: { text: '', reasoning: 'Hm', calls: [{ name: 'weather', arguments: '{}' }] } },
        {
          outputs: [
            { parts: [text('Sun'), IMAGE], isError: false },
            { parts: [text('No')], isError: true },
            { parts: [text('{}')] },
          ],
        },
      ],
    });
});

test('the Responses API has namespaces, and tools that a search found', () => {
  const namespace = (name: string, tool: string) => ({
    type: 'namespace',
    name,
    description: 'Use English.',
    tools: [{ type: 'function', name: tool }],
  });
  const request = read('responses', {
    instructions: 'One.',
    tools: [namespace('mcp__s', 'weather'), { type: 'web_search' }],
    input: [
      { role: 'developer', content: 'Two.' },
      { type: 'tool_search_call', call_id: 'a', arguments: { query: 'map' } },
      { type: 'function_call', call_id: 'b', namespace: 'mcp__s', name: 'weather' },
      { type: 'tool_search_output', call_id: 'a', tools: [namespace('mcp__t', 'map')] },
    ],
  });
  expect(request).toMatchObject({
    system: 'One.\n\nTwo.',
    namespaces: [{ name: 'mcp__s', description: 'Use English.' }, { name: 'mcp__t' }],
    tools: [
      { name: 'weather', namespace: 'mcp__s', source: 'api' },
      { name: 'web_search' },
      { name: 'map', namespace: 'mcp__t', source: 'search' },
    ],
    messages: [
      { reply: { calls: [{ name: 'tool_search' }, { name: 'weather', namespace: 'mcp__s' }] } },
      { outputs: [{ id: 'a', name: 'tool_search' }] },
    ],
  });
});

test('tools behind tool_search are listed, fetched, called and withdrawn', () => {
  const reminder = (...lines: string[]) => ({
    role: 'user',
    content: `<system-reminder>\n${lines.join('\n')}\n</system-reminder>`,
  });
  const call = (id: string, name: string, args: object) => ({
    role: 'assistant',
    tool_calls: [{ id, function: { name, arguments: JSON.stringify(args) } }],
  });
  const found = JSON.stringify({ name: 'a', description: 'Whole', parametersJsonSchema: SCHEMA });
  const { tools, messages } = read('chat-completions', {
    tools: ['tool_search', 'tool_call'].map((name) => ({ function: { name } })),
    messages: [
      reminder('Use `tool_call`.', '#### s', '- "a": "Wh..."', '- "b": "\\"B\\""', '- "c": ""'),
      reminder('Agents:', '- "explorer": "Looks around."'),
      call('1', 'tool_search', { query: 'select:a' }),
      { role: 'tool', tool_call_id: '1', content: `<function>${found}</function>` },
      call('2', 'tool_call', { name: 'a', arguments: { city: '北京' } }),
      { role: 'tool', tool_call_id: '2', content: 'Sun' },
      reminder('These MCP tools are gone.', '- "c"'),
    ],
  });
  expect(tools.slice(2)).toEqual([
    { name: 'a', description: 'Whole', schema: SCHEMA, namespace: 's', source: 'search' },
    { name: 'b', description: '"B"', namespace: 's', source: 'prompt' },
  ]);
  expect(messages.slice(4, 6)).toMatchObject([
    { reply: { calls: [{ name: 'a', arguments: '{"city":"北京"}', wrapper: 'tool_call' }] } },
    { outputs: [{ name: 'a' }] },
  ]);
});

test('servers that a system prompt lists are called with use_mcp_tool', () => {
  const description = 'Forecast.\n\n## Arguments\n\n- city: where';
  const listed = (name: string, schema: object) =>
    `- ${name}: ${description}\n    Input Schema:\n    ${JSON.stringify(schema, null, 2).replaceAll('\n', '\n    ')}`;
  const system = [
    'Write <use_mcp_tool>.\n\n# Connected MCP Servers',
    '## my server (`uv run a.py`)',
    `### Available Tools\n${listed('weather', SCHEMA)}\n\n${listed('天气', {})}`,
    '### Direct Resources\n- a://b (b): B',
    `## remote\n\n### Available Tools\n${listed('map', SCHEMA)}\n\n====\n\n- Rule: none`,
  ].join('\n\n');
  const xml =
    '<use_mcp_tool>\n<server_name>my server</server_name>\n<tool_name>weather</tool_name>\n<arguments>\n{"city":"北京"}\n</arguments>\n</use_mcp_tool>';
  const details = text('<environment_details>\nNow\n</environment_details>');
  const { tools, messages } = read('messages', {
    system,
    messages: [
      { role: 'assistant', content: `I will ask.\n\n${xml}` },
      {
        role: 'user',
        content: [text("[use_mcp_tool for 'my server'] Result:"), text('Sun'), details],
      },
    ],
  });
  expect(tools).toMatchObject([
    { name: 'weather', namespace: 'my server', description, schema: SCHEMA },
    { name: '天气', namespace: 'my server', description, schema: {} },
    { name: 'map', namespace: 'remote' },
  ]);
  const call = { name: 'weather', namespace: 'my server', arguments: '{"city":"北京"}' };
  expect(messages).toMatchObject([
    { reply: { text: 'I will ask.', calls: [call] } },
    { outputs: [{ parts: [text('Sun')] }] },
    { role: 'user', parts: [details] },
  ]);
});

test.each([
  ['<system-reminder>A</system-reminder>\n你好\n<open_files>B</open_files>', ['你好'], 2],
  ['<task>\nFix it\n</task>\n<environment_details>B</environment_details>', ['Fix it'], 1],
  ['<user_input mode="act">Hi</user_input>', ['Hi'], 0],
  ['<div>Why is this red?</div>', ['<div>Why is this red?</div>'], 0],
  ['<my_tag> is never closed', ['<my_tag> is never closed'], 0],
  ['What is <my_tag>A</my_tag>', ['What is <my_tag>A</my_tag>'], 0],
])('in %j, the user wrote %j', (message, typed, contexts) => {
  const additions = additionsOf([{ role: 'user', part: text(message) }], [0]);
  const partsOf = (wanted: string) =>
    additions.flatMap(({ role, parts }) => (role === wanted ? parts : []));
  expect(partsOf('user')).toEqual(typed.map(text));
  expect(partsOf('context')).toHaveLength(contexts);
});

test.each([
  ['Attached media from tool result:', 'context'],
  ['Stop. Use the other tool.', 'user'],
])('after a result, %j is shown as %s', (message, role) => {
  const output = { id: 'a', name: 'map', parts: [], isError: false };
  const pieces = piecesOf([
    { role: 'tool', outputs: [output] },
    { role: 'user', parts: [text(message), IMAGE] },
  ]);
  expect(additionsOf(pieces, [1, 2])).toMatchObject([{ role }, { role }]);
});
