import fc from 'fast-check';
import { expect, test } from 'vitest';
import { additionsOf } from '@/lib/host-chat/additions';
import { piecesOf } from '@/lib/host-chat/pieces';
import { readRequest } from '@/lib/host-chat/read-request';
import { API_KINDS, TOOL_STYLES, type ModelRequest } from '@/lib/model/api';
import { inPromptStyle } from '@/lib/model/prompt-style';
import { runs } from '../support/arbitraries';
import { exchangeOfEvents, requestAfter, requestText, sse, USER } from '../support/model-exchange';
import { mutatedJson, mutatedLines } from '../support/mutated';
import { STREAMS } from '../support/scripted-model';

const ARGS = '{"city":"北京🍜"}';
const TEXT = `<think>想</think>好。<tool_call>{"name":"map","arguments":${ARGS}}</tool_call>`;
const SCHEMA = { type: 'object', properties: { city: { type: 'string' } } };
const CALL = { functionCall: { name: 'map', args: { city: '北京' } } };

const streamOf = (api) =>
  api === 'gemini'
    ? [
        { candidates: [{ content: { parts: [{ text: '想', thought: true }, { text: TEXT }] } }] },
        { candidates: [{ content: { parts: [CALL] }, finishReason: 'STOP' }] },
        { usageMetadata: { promptTokenCount: 9, candidatesTokenCount: 2 } },
      ].map((event) => sse(event))
    : STREAMS[api]({ reasoning: '想', text: TEXT, calls: [['map', ARGS]] });

const REFUSALS = [
  '{"error":{"message":"The model `m` does not exist","type":"invalid_request_error","code":"model_not_found"}}',
  '{"type":"error","error":{"type":"invalid_request_error","message":"tools.0.name: String should match pattern"}}',
  '[{"error":{"code":429,"message":"Quota exceeded","details":[{"retryDelay":"3s"}]}}]',
  '<html><title>502 Bad Gateway</title></html>',
];

function outcomeOf(request, status: number, chunks: string[]) {
  const exchange = exchangeOfEvents([
    { kind: 'model-request', url: 'https://llm.test/v1', headers: [], raw: '{}', ...request },
    { kind: 'model-response', status, headers: [] },
    ...chunks.map((raw) => ({ kind: 'model-chunk', raw })),
    { kind: 'model-end' },
  ]);
  return { status: exchange.status, reply: exchange.reply, failure: exchange.failure };
}

test.each([...API_KINDS, 'gemini'])(
  'a damaged %s response is read the same in any chunks, and its reply can be sent back',
  (api) => {
    const responses = fc.oneof(
      { weight: 3, arbitrary: mutatedLines(streamOf(api)).map((all) => [200, all.join('')]) },
      fc.tuple(fc.constantFrom(200, 400, 404, 429, 502), mutatedJson(...REFUSALS)),
    );
    const [styles, sizes] = [fc.constantFrom(...TOOL_STYLES), fc.integer({ min: 1, max: 200 })];
    fc.assert(
      fc.property(responses, styles, sizes, ([status, text], toolStyle, size) => {
        const chunks = text.match(new RegExp(`[^]{1,${size}}`, 'gu')) ?? [];
        const whole = outcomeOf({ api, toolStyle }, status, [text]);
        expect(outcomeOf({ api, toolStyle }, status, chunks)).toEqual(whole);
        if (whole.status === 'failed') expect(whole.failure.diagnosis.fix).not.toBe('');
        else if (api !== 'gemini')
          expect(readRequest({ api, raw: requestAfter(whole.reply, api) })).toBeDefined();
      }),
      runs(60),
    );
  },
);

const said = (role: string, content: string) => ({ role, content });
const CONVERSATION: ModelRequest = {
  model: 'm',
  system: 'Be brief.',
  tools: [{ name: 'map', description: '地图', schema: SCHEMA }],
  messages: [
    USER,
    {
      role: 'assistant',
      reply: { text: '好', reasoning: '', calls: [{ id: 'a', name: 'map', arguments: ARGS }] },
    },
    {
      role: 'tool',
      outputs: [{ id: 'a', name: 'map', parts: [{ type: 'text', text: '晴' }], isError: false }],
    },
  ],
};
const searching = (name: string, args: object, content: string) => [
  {
    role: 'assistant',
    tool_calls: [{ id: name, function: { name, arguments: JSON.stringify(args) } }],
  },
  { role: 'tool', tool_call_id: name, content },
];
const XML_PROMPT = `Write <use_mcp_tool>.\n\n# Connected MCP Servers\n\n## s (\`uv run a.py\`)\n\n### Available Tools\n- map: 地图\n    Input Schema:\n    {\n      "type": "object"\n    }`;
const XML_CALL = `<use_mcp_tool>\n<server_name>s</server_name>\n<tool_name>map</tool_name>\n<arguments>${ARGS}</arguments>\n</use_mcp_tool>`;

test.each([
  ...API_KINDS.map((api) => [api, 'native', requestText(api, CONVERSATION)]),
  ['messages', 'tags', requestText('messages', inPromptStyle(CONVERSATION))],
  [
    'gemini',
    'native',
    JSON.stringify({
      tools: [{ functionDeclarations: [{ name: 'map', parameters: SCHEMA }] }],
      contents: [
        { role: 'model', parts: [CALL] },
        {
          role: 'user',
          parts: [{ functionResponse: { name: 'map', response: { output: '晴' } } }],
        },
      ],
    }),
  ],
  [
    'chat-completions',
    'use_mcp_tool',
    JSON.stringify({
      messages: [
        said('system', XML_PROMPT),
        said('assistant', XML_CALL),
        said('user', "[use_mcp_tool for 's'] Result:\n晴"),
      ],
    }),
  ],
  [
    'chat-completions',
    'tool_call',
    JSON.stringify({
      tools: ['tool_search', 'tool_call'].map((name) => ({ function: { name } })),
      messages: [
        said('user', '<system-reminder>\nMCP tools\n#### s\n- "map": "地图"\n</system-reminder>'),
        ...searching('tool_search', {}, '<function>{"name":"map","parameters":{}}</function>'),
        ...searching('tool_call', { name: 'map', arguments: {} }, '晴'),
      ],
    }),
  ],
])(
  "a host's damaged %s request in the %s style gives texts where texts belong",
  (api, style, sample) => {
    const intact = readRequest({ api, raw: sample });
    expect([intact.callStyle, intact.tools.at(-1).name]).toEqual([style, 'map']);
    fc.assert(
      fc.property(mutatedJson(sample), (raw) => {
        const { system = '', tools = [], messages = [] } = readRequest({ api, raw }) ?? {};
        const pieces = piecesOf(messages);
        const texts = [
          system,
          ...tools.flatMap(({ name, description = '', namespace = '' }) => [
            name,
            description,
            namespace,
          ]),
          ...messages
            .flatMap(({ reply }) => reply?.calls ?? [])
            .flatMap((call) => [call.id, call.name, call.arguments]),
          ...additionsOf(pieces, [...pieces.keys()]).flatMap(({ parts }) =>
            parts.map((part) => part.text ?? part.data),
          ),
        ];
        expect(texts.filter((text) => typeof text !== 'string')).toEqual([]);
      }),
      runs(60),
    );
  },
);
