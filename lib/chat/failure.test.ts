import { expect, test } from 'vitest';
import { API_KINDS } from '@/lib/model/api';
import { PROVIDERS } from '@/lib/model/providers';
import { englishLeftIn, inChinese } from '@/tests/support/chinese';
import { exchangeOf, sse, type ExchangeSettings } from '@/tests/support/model-exchange';
import { STREAMS } from '@/tests/support/scripted-model';

const error = (message: string, keys = {}) => JSON.stringify({ error: { message, ...keys } });
const at = (id: string): ExchangeSettings => {
  const { baseUrl, api, variables } = PROVIDERS.find((provider) => provider.id === id) ?? {};
  return { baseUrl, api, keyFrom: variables?.[0] };
};
const finished = (reason: string) =>
  sse({ choices: [{ delta: {}, finish_reason: reason }] }, '[DONE]');
const HELLO = sse({ choices: [{ delta: { content: 'Hello' } }] });
const QUOTA = 'You exceeded your current quota, please check your plan and billing details.';
const PAGE = '<!DOCTYPE html><html><style>p{}</style><p>Sign in</p></html>';
const tools = ['add', 'pick'].map((name) => ({ name, description: undefined, schema: {} }));
const image = { type: 'image', mimeType: 'image/png', data: 'AAAA' } as const;
const WITH_TOOLS = { request: { tools } };
const WITH_IMAGE = { request: { messages: [{ role: 'user' as const, parts: [image] }] } };

/** `words` are in the cause or the fix. */
type Case = [words: string, status: number, body: string, settings?: ExchangeSettings];

function failureIn([, status, body, settings]: Case) {
  const { diagnosis, retry } = exchangeOf(body, { status, ...settings }).failure ?? {};
  return { text: `${diagnosis?.cause} ${diagnosis?.fix}`, evidence: diagnosis?.evidence, retry };
}

// prettier-ignore
const LASTING: Case[] = [
  ['DeepSeek refused the key from DEEPSEEK_API_KEY.', 401, error('Authentication Fails'), at('deepseek')],
  ['Gemini refused the key', 400, `[${error('API key not valid. Please pass a valid API key.')}]`, at('gemini')],
  ['choose the provider siliconflow-intl', 401, '"Invalid token"', at('siliconflow')],
  ['none was sent. Set MOONSHOT_API_KEY', 401, '', { ...at('kimi'), keyFrom: undefined }],
  ['none was sent. Set MCP_INSPECT_API_KEY', 401, ''],
  ['too little credit', 402, error('Insufficient Balance'), at('deepseek')],
  ['too little credit', 429, '{"error":{"code":"1113","message":"\\u4f59\\u989d\\u4e0d\\u8db3"}}', at('glm')],
  ['too little credit', 429, error(QUOTA, { code: 'insufficient_quota' }), at('openai')],
  ['too little credit', 429, error('Your account is suspended due to insufficient balance'), at('kimi')],
  ['too little credit', 400, error('Your credit balance is too low'), at('anthropic')],
  ['too little credit', 400, error('Access denied', { code: 'Arrearage' }), at('qwen')],
  ['too little credit', 403, '{"code":30001,"message":"Sorry, your account balance is insufficient"}'],
  ['in the region', 403, error('', { code: 'unsupported_country_region_territory' }), at('openai')],
  ['does not allow this request', 403, error('Request not allowed'), at('anthropic')],
  ['Qwen (international) does not allow this request without a key', 403, '', { ...at('qwen-intl'), keyFrom: undefined }],
  ['has no model "m"', 400, error('Model Not Exist')],
  ['has no model "m"', 404, error('The model `m` does not exist.')],
  ['has no model "m"', 404, error('model: m', { type: 'not_found_error' }), at('anthropic')],
  ['has no model "m"', 404, `[${error('models/m is not found for API version v1main')}]`, at('gemini')],
  ['has no model "m"', 400, error('模型不存在，请检查模型代码。', { code: '1211' })],
  ['has no model "m"', 503, error('无可用渠道', { code: 'model_not_found' })],
  ['ollama pull m', 404, error('model "m" not found, try pulling it first'), at('ollama')],
  ['try http://llm.test/v1 first', 404, '404 page not found', { baseUrl: 'http://llm.test' }],
  ['base URL to http://127.0.0.1:1234/v1', 200, '{"error":"Unexpected endpoint or method."}', { baseUrl: 'http://127.0.0.1:1234' }],
  ['leave out /chat/completions', 404, '', { baseUrl: 'https://llm.test/v1/chat/completions' }],
  ['(--api chat-completions)', 404, '', { ...at('deepseek'), api: 'responses' }],
  ['--api messages or --api responses', 405, '{"detail":"Method Not Allowed"}'],
  ['serves a web page', 200, PAGE],
  ['as a gateway or a firewall does', 403, PAGE],
  ['base URL to https://new.test/v2', 308, '', { headers: [['location', 'https://new.test/v2/chat/completions']] }],
  ['(--api responses)', 400, error('Function tools with reasoning_effort are not supported. Please use /v1/responses')],
  ["model's context", 400, error("This model's maximum context length is 65536 tokens.")],
  ["model's context", 400, error('prompt is too long: 210000 tokens > 200000 maximum'), at('anthropic')],
  ["model's context", 200, 'error: {"code":400,"message":"the request exceeds the available context size"}\n\n'],
  ["model's context", 200, sse({ type: 'error', code: 'context_length_exceeded' }), at('openai')],
  ['This one request has more tokens', 429, error('Request too large for gpt-4o on tokens per min')],
  ['larger than llm.test accepts', 413, PAGE],
  ['of the tool "pick"', 400, error("Invalid schema for function 'pick': array schema missing items"), WITH_TOOLS],
  ['of the tool "pick"', 400, error('tools.1.custom.input_schema: JSON schema is invalid'), { ...WITH_TOOLS, api: 'messages' }],
  ['of the tool "pick"', 400, error('tools[0].function_declarations[1].parameters.properties[a].items: missing field'), WITH_TOOLS],
  ['Switch tools off to find it', 500, error('JSON schema conversion failed'), WITH_TOOLS],
  ['--tool-style prompt', 400, error('registry.ollama.ai/library/m does not support tools'), WITH_TOOLS],
  ['--tool-style prompt', 404, error('No endpoints found that support tool use.'), WITH_TOOLS],
  ['start the server as its error says', 500, error('tools param requires --jinja flag'), WITH_TOOLS],
  ['takes no images', 400, error('unknown variant `image_url`, expected `text`'), WITH_IMAGE],
  ['takes no images', 500, error('image input is not supported'), WITH_IMAGE],
  ['reasoning of an earlier turn', 400, error('Invalid `signature` in `thinking` block. The block is bound to a different conversation.')],
  ['content filter', 400, error('Content Exists Risk')],
  ['content filter', 200, HELLO + finished('sensitive')],
  ['content filter', 200, finished('content_filter: SAFETY')],
  ['could not read', 200, finished('function_call_filter: MALFORMED_FUNCTION_CALL')],
  ['not JSON', 200, HELLO + sse('{"choi') + finished('stop')],
  ['cause is unknown', 400, error('Something new')],
  ['cause is unknown', 400, error('The file for this model was not found')],
  ['cause is unknown', 400, error("[{'msg': 'Bad role', 'input': 'Error: insufficient balance'}]")],
  ['cause is unknown', 400, error('image input is not supported')],
  ['cause is unknown', 404, error('No endpoints found matching your data policy')],
  ['cause is unknown', 200, HELLO + sse({ error: { message: 'Something new' } })],
  ['cause is unknown', 200, sse('[DONE]')],
  ['cause is unknown', 200, '{"ok":true}'],
  ['cause is unknown', 200, ''],
];

// prettier-ignore
const PASSING: Case[] = [
  ['a limit was reached', 429, ''],
  ['a limit was reached', 429, error(QUOTA, { code: 'insufficient_quota' }), at('qwen')],
  ['a limit was reached', 429, `[${error(QUOTA, { status: 'RESOURCE_EXHAUSTED' })}]`, at('gemini')],
  ['a limit was reached', 200, sse({ error: { code: 429, message: 'Slow down' } })],
  ['on its own side (HTTP 502)', 502, PAGE],
  ['on its own side (HTTP 529)', 529, error('Overloaded'), at('anthropic')],
  ['after it had accepted', 200, sse({ type: 'error', error: { type: 'overloaded_error' } }), at('anthropic')],
  ['after it had accepted', 200, HELLO + sse({ error: { code: 502, message: 'Provider disconnected' } })],
  ['after it had accepted', 200, HELLO + finished('network_error')],
  ['ended before the reply was complete', 200, `${HELLO}data: {"choi`],
  ['ended before the reply was complete', 200, sse({ choices: [{ delta: { content: '余额不足' } }] })],
];

test.each(LASTING)('"%s" is said of HTTP %i %s, with no retry', (...given) => {
  expect(failureIn(given)).toMatchObject({
    text: expect.stringContaining(given[0]),
    retry: undefined,
  });
});

test.each(PASSING)('"%s" is said of HTTP %i %s, with a retry', (...given) => {
  const { text, retry } = failureIn(given);
  expect(text).toContain(given[0]);
  expect(retry).toBeDefined();
});

test.each([false, true])('each cause and fix is Chinese, with tap: %s', (tap) => {
  for (const [, status, body, settings] of [...LASTING, ...PASSING]) {
    const { cause, fix } = exchangeOf(body, { status, tap, ...settings }).failure.diagnosis;
    expect.soft([cause, fix].map(englishLeftIn)).toEqual([undefined, undefined]);
  }
});

test('a choice between flags is joined in Chinese', () => {
  expect(inChinese(failureIn(['', 405, '']).text)).toContain('--api messages 或 --api responses');
});

test.each(API_KINDS)('an answer in %s names that API to a client of another', (kind) => {
  const stream = `${STREAMS[kind]({ text: 'Hello' }).join('')}data: [DONE]\n\n`;
  for (const api of API_KINDS.filter((other) => other !== kind))
    expect(failureIn(['', 200, stream, { api }]).text).toContain(`(--api ${kind})`);
});

test.each([
  ['1.5', 1500],
  ['Wed, 30 Dec 2026 04:00:20 GMT', 20_000],
  ['Wed, 30 Dec 2026 03:00:00 GMT', 0],
  ['-1', undefined],
  ['soon', undefined],
])('Retry-After: %s is a wait of %s ms', (value, afterMs) => {
  const headers = Object.entries({ 'retry-after': value, date: 'Wed, 30 Dec 2026 04:00:00 GMT' });
  expect(failureIn(['', 429, '', { headers }]).retry).toEqual({ afterMs });
});

test("Gemini's wait is read from its error", () => {
  const body = error(QUOTA, { details: [{ retryDelay: '41s' }] });
  expect(failureIn(['', 429, body])).toMatchObject({
    text: expect.stringContaining('Wait 41 s'),
    retry: { afterMs: 41_000 },
  });
});

test('the evidence is plain text, from the request to what the provider said', () => {
  const headers = Object.entries({ 'x-request-id': 'r1', server: 'nginx' });
  expect(failureIn(['', 400, '\x1b[31mNo\n way', { headers }]).evidence).toEqual([
    'POST https://llm.test/v1/chat/completions → 400',
    'x-request-id: r1',
    'No way',
  ]);
  expect(failureIn(['', 200, PAGE]).evidence?.at(-1)).toBe('Sign in');
});
