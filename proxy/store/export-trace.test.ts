import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RecordedAnswers } from '@/lib/mock/recorded-answers';
import { Replay } from '@/lib/mock/replay';
import { headerLine } from '@/lib/trace/header';
import { runs } from '@/tests/support/arbitraries';
import { defer } from '@/tests/support/connect';
import { ROOT, scratchFolder } from '@/tests/support/paths';
import '@/tests/support/seed';
import { exportTrace } from './export-trace';
import { rememberSecrets } from './fingerprints';
import { Trace } from './trace';

const stderr = (raw: string) => ({ from: 'server', kind: 'stderr', raw });
const frame = (from: string, message: object) => ({
  from,
  kind: 'frame',
  raw: JSON.stringify({ jsonrpc: '2.0', ...message }),
});
const answer = (result: object) => frame('server', { id: 1, result });

function opened(folder: string, text: string) {
  const path = join(folder, 't.jsonl');
  writeFileSync(path, text);
  const trace = new Trace(path, 'read');
  trace.read({});
  return trace;
}

async function exported(
  bodies: object[],
  { known = [], home = scratchFolder(defer), ...choices } = {},
) {
  const lines = bodies.map((body, seq) => JSON.stringify({ seq, time: seq, run: 1, ...body }));
  const trace = opened(home, [headerLine('t', new Date()), ...lines, ''].join('\n'));
  const { pieces, summary } = await exportTrace(
    trace,
    { filter: '', added: [], released: [], ...choices },
    { home, known: known.map((value) => ({ value, reason: 'known' })) },
  );
  const text = [...pieces].join('');
  trace.close();
  const [, ...events] = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return { text, events, raws: events.map(({ raw }) => raw), secrets: summary.secrets };
}

// Each «value» must be masked, and all else must stay.
test.each([
  'postgres://app:«pw»@host/db redis://:«p@ss#1»@h:6379 http://h:8080/a@b',
  'X-API-Key: «abc123»',
  'GET /v3?key=«abc»&city=x&page_token=abcdef12',
  'password: «x»',
  '数据库密码：«hunter2»，已连接',
  "{ password: '«hunter2»' } «hunter2»",
  "Settings(api_key='«a b»', max_tokens=100000, pwd=«a&b»)",
  String.raw`got {"password":"«a\"b»","n":1} and "{\"pwd\":\"«a\\\"b»\",\"n\":1}"`,
  '{"text":"API_KEY=\\"«hunter2»\\"","client_secret":"«a»"}',
  '[{"name":"DB_PASS","value":"«a»"},["--token","«b»"]]',
  "run --token «abc» '--api-key', '«def»' --password --verbose",
  'Server=h;Pwd=«abc»;Database=d <password>«def»</password>',
  'Authorization: Bearer «hunter2»',
  'authorization: token «hunter2»',
  'Cookie: «a=1; b=2»',
  'AMAP_KEY=«abc» PRIMARY_KEY=id PWD=/home/me token_type=mac key: name',
  `令牌是«glpat-${'a1'.repeat(10)}» and «sk-${'b2'.repeat(16)}»`,
  'token = read_token() or connect(password=password, api_key=self.key)',
  'def login(password: str, token: str = None): Bearer authentication',
  'input("Your password: ", "a")',
  "INFO:auth:password='«Leak01xyzQ»' (password=)",
  'INFO:app.auth:token: «Leak02xyzQ»',
  'INFO:auth:Starting up',
  "INFO:auth:username='bob' auth:token=«a» pwd=«secret:b» token=«c»,secret: «d»",
  "Config(auth=BasicAuth(password='«Leak03xyzQ»'))",
  "auth=BasicAuth(username='bob', password='«a»') token=Token(value='«b»')",
  "credentials=Credentials(token='«Leak04xyzQ»') auth: Basic { pwd: '«a»' }",
  'Authorization: Token token="«a»"',
  'Cookie: «token=1; b=2»',
  "{ token: \x1b[32m'«Leak43xyzQ»'\x1b[39m } client_secret=\x1b[32m'«Leak42xyzQ»'",
  '\x1b[36mpassword\x1b[0m=\x1b[35m«marlin»\x1b[0m as \x1b[1m«mar\x1b[0mlin»',
  String.raw`got '\x1b[36mpassword\x1b[0m=\x1b[35m«Leak44xyzQ»\x1b[0m'`,
  "{'api_key': '«abc»'} /x?password=«abc»&y=1 token=«987654»",
  "{ token: '«string»' } is a string",
  'PWD=«{p4ss»} pwd=«[Zq9x» token=«//Zq9» pwd=«Zq(ab=9» token=[1, 2] token={token}',
  "auth=«v2/password» = '«a»' pwd=«Summer» {}",
  'Authorization: Api-Key «hunter2»',
])('%s', async (marked) => {
  const { raws } = await exported([stderr(marked.replace(/[«»]/g, ''))]);
  expect(raws).toEqual([marked.replace(/«.*?»/g, '***')]);
});

test('a secret is masked before the row that names it, even if the filter leaves that out', async () => {
  const many = Array.from({ length: 300 }, (_, n) => stderr(`token=other-${n}`));
  const bodies = [stderr('early hunter2'), ...many, stderr('password=hunter2')];
  expect((await exported(bodies, { filter: 'early' })).raws).toEqual(['early ***']);
});

test('a token that a logger wrapped, and a printed private key, are masked on each line', async () => {
  const lines = ['url=/x?a=k1-0123456789  log.py:3', '   abcdefghij0123', '   ABCDEFGHIJ end'];
  const key = ['-----BEGIN PRIVATE KEY-----', 'MIIEvQIBADAN', '-----END PRIVATE KEY-----'];
  const known = ['k1-0123456789abcdefghij0123ABCDEFGH1J'];
  const bodies = [...lines, ...key].map((line) => stderr(line.replace('HIJ', 'H1J')));
  expect((await exported(bodies, { known })).raws).toEqual([
    'url=/x?a=***  log.py:3',
    '   ***',
    '   *** end',
    key[0],
    '***',
    key[2],
  ]);
});

test('a secret that is cut short is masked, whatever its characters and wherever it is', async () => {
  const said = (text: string) => answer({ content: [{ type: 'text', text }] });
  const bodies = [said('Refused: p@ss!w0rd#Lon'), stderr('got k1-0123456...abcdefgh1J')];
  const known = ['p@ss!w0rd#Longer', 'k1-0123456789abcdefgh1J'];
  expect((await exported(bodies, { known })).raws).toEqual([
    said('Refused: ***').raw,
    'got ***...***',
  ]);
});

test('no part of a wrapped token survives, whatever stands beside it', async () => {
  const home = scratchFolder(defer);
  const token = 'KnownTok9aBcDeFgHiJkLmNoPqRsTuVwXyZ12';
  const before = fc.constantFrom('', 'GET https://h/v1/', 'a.', 'key-', 'bot', '\x1b[32m');
  const after = fc.constantFrom('', '/items', '.json', '-a', '\x1b[0m');
  const margin = fc.constantFrom('', '  log.py:3');
  const cut = fc.integer({ min: 8, max: token.length - 8 });
  const property = fc.asyncProperty(before, after, margin, cut, async (left, right, end, at) => {
    const lines = (first, last) => [left + first + end, `  ${last}${right}`];
    const bodies = lines(token.slice(0, at), token.slice(at)).map(stderr);
    expect((await exported(bodies, { home, known: [token] })).raws).toEqual(lines('***', '***'));
  });
  await fc.assert(property, runs(60));
});

test('a definition loses its named secrets, and keeps the words that explain a name', async () => {
  const properties = { api_key: { default: '«Leak23xyzQ»' }, token: { default: 'USDT' } };
  const tool = {
    description: 'Queries https://x.test/q?api_key=«Leak21xyzQ» or ?token=«abc»',
    title: 'Args:\n  token: OAuth2 token\n  password: 用户密码\nPass --token to sign in',
    inputSchema: { properties },
    _meta: { apiKey: '«Leak22xyzQ»' },
  };
  const marked = [
    answer({ instructions: 'See https://x.test/d?token=«Leak20xyzQ»\nX-API-Key: «Leak24xyzQ»' }),
    answer({ tools: [tool] }),
  ];
  const { raws } = await exported(
    marked.map((body) => ({ ...body, raw: body.raw.replace(/[«»]/g, '') })),
  );
  expect(raws).toEqual(marked.map(({ raw }) => raw.replace(/«.*?»/g, '***')));
});

test('a named secret that is part of a schema is reported', async () => {
  const list = answer({ tools: [{ inputSchema: { enum: ['https://h/?token=Leak25xyzQ'] } }] });
  const { raws, secrets } = await exported([list]);
  expect(raws).toEqual([list.raw]);
  expect(secrets).toMatchObject([{ value: 'Leak25xyzQ', masked: 0, kept: 1 }]);
});

test('a count stays in a result, and a masked number stays a number', async () => {
  const result = (pin: number, password: number) => {
    const structuredContent = { total_token: 1523, pass: 1200, pin, user: { password } };
    return answer({ content: [{ text: JSON.stringify(structuredContent) }], structuredContent });
  };
  expect((await exported([result(4821, 123456)])).raws).toEqual([result(9999, 999999).raw]);
});

test('a password that is an ordinary word alters no definition, and no longer word', async () => {
  const inputSchema = { properties: { marlin: { enum: ['marlin'], default: 'marlin' } } };
  const list = answer({ tools: [{ name: 'marlin', description: 'Asks marlin', inputSchema }] });
  const { raws } = await exported([list, stderr('marlin_query marlin://h as marlin')], {
    known: ['marlin'],
  });
  expect(raws).toEqual([list.raw, 'marlin_query marlin://h as ***']);
});

test("a secret goes from a schema's default, and is reported where it has to stay", async () => {
  const tool = (value: string) => ({
    inputSchema: { properties: { a: { default: value, const: 'k-12345' } } },
  });
  const { raws, secrets } = await exported([answer({ tools: [tool('k-12345')] })], {
    known: ['k-12345'],
  });
  expect(raws).toEqual([answer({ tools: [tool('***')] }).raw]);
  expect(secrets).toEqual([{ value: 'k-12345', reason: 'known', masked: 1, kept: 1 }]);
});

test('a field of the format "password", a number and a text file in base64 are masked', async () => {
  const inputSchema = { properties: { word: { anyOf: [{ format: 'password' }] } } };
  const read = (text: string) => answer({ contents: [{ uri: 'f:///.env', blob: btoa(text) }] });
  const call = (args: object) => frame('client', { id: 2, params: { arguments: args } });
  const { raws } = await exported([
    answer({ tools: [{ inputSchema }] }),
    call({ word: 'a', pwd: 123456, count: 123456 }),
    read('DB_PASS=a\n'),
  ]);
  expect(raws.slice(1)).toEqual([
    call({ word: '***', pwd: '***', count: 123456 }).raw,
    read('DB_PASS=***\n').raw,
  ]);
});

test('the rest of a frame keeps its spelling, and the raw bytes are dropped', async () => {
  const raw = (value: string) => `{ "result": {"2":1.0, "1":"\\u5bc6", "1":"${value}"} }`;
  const { events } = await exported([{ ...answer({}), raw: raw('pwd=a'), rawBase64: 'eA==' }]);
  expect([events[0].raw, events[0].rawBase64]).toEqual([raw('pwd=***'), undefined]);
});

test('a secret that is itself JSON is masked whole', async () => {
  const bodies = [stderr('["{\\"a\\":1}"]'), answer({ credentials: '{"b":2}' })];
  const { raws } = await exported(bodies, { known: ['{"a":1}'] });
  expect(raws).toEqual(['["***"]', answer({ credentials: '***' }).raw]);
});

test('the user can add a value, and release one', async () => {
  const choices = { added: ['张三'], released: ['abcdef1'] };
  const { raws } = await exported([stderr('我是张三 token=abcdef1 abcdef1')], choices);
  expect(raws).toEqual(['我是*** token=abcdef1 abcdef1']);
});

test('a fingerprint finds its secret without holding it, also in a version 1 file', async () => {
  const home = scratchFolder(defer);
  const path = join(home, 'fingerprints.jsonl');
  copyFileSync(join(ROOT, 'tests/formats/fingerprints-v1.jsonl'), path);
  for (const reason of ['a', 'b']) rememberSecrets(home, [{ value: 'later-0123', reason }]);
  expect(readFileSync(path, 'utf8')).not.toMatch(/later|"b"/);
  const { raws } = await exported([stderr('xopaque-0123456789y later-0123')], { home });
  expect(raws).toEqual(['x***y ***']);
});

const SPELLINGS = [
  (secret) => secret,
  (secret) => `值${secret}是`,
  (secret) => `\x1b[1m${secret.slice(0, 2)}\x1b[0m${secret.slice(2)}`,
  (secret) => `http://h/?q=${encodeURIComponent(secret)}&a=1`,
  (secret) => JSON.stringify({ a: [`x${secret}`] }),
  (secret) => `got ${JSON.stringify(JSON.stringify({ a: secret }))}`,
];
const GIVEAWAYS = [
  (secret) => stderr(`INFO ${JSON.stringify({ password: secret })}`),
  (secret) => stderr(`postgres://app:${encodeURIComponent(secret)}@host/db`),
  (secret) => frame('server', { method: 'n', params: { data: { githubToken: secret } } }),
  (secret) => stderr(`INFO:app.auth:token: ${JSON.stringify(secret)}`),
  (secret) => stderr(`Config(auth=BasicAuth(password=${JSON.stringify(secret)}))`),
  (secret) => stderr(`\x1b[36mpassword\x1b[0m=\x1b[35m${JSON.stringify(secret)}\x1b[0m`),
  undefined,
];

test('planted secrets never survive, while structure stays and the mock answers every call', async () => {
  const home = scratchFolder(defer);
  const unit = fc.constantFrom(...'aZ09-_/+=&@:"\'\\ 密%');
  const plant = fc.record({
    middle: fc.string({ unit, maxLength: 12 }),
    giveaway: fc.constantFrom(...GIVEAWAYS),
    spell: fc.constantFrom(...SPELLINGS),
    key: fc.constantFrom('name', 'type', 'id', 'method', 'uri', 'cursor', 'inputSchema', 'text'),
    isNamedFirst: fc.boolean(),
  });
  const property = fc.asyncProperty(fc.array(plant, { minLength: 1 }), async (plants) => {
    const [known, requests] = [[], []];
    const bodies = plants.flatMap(({ middle, giveaway, spell, key, isNamedFirst }, id) => {
      const secret = `Qq${id}${middle}Jj7`;
      const text = spell(secret);
      const params = { name: 'tools_go', arguments: { nth: id, deep: [{ [key]: text }] } };
      const request = frame('client', { id, method: 'tools/call', params });
      const result = {
        content: [{ type: 'text', text }],
        structuredContent: { nth: id, [key]: text },
      };
      const uses = [
        { ...request, subject: 'tools_go', parent: 0 },
        stderr(text),
        { from: 'server', kind: 'stdout', raw: text },
        { from: 'server', kind: 'http-response', http: 0, status: 200, headers: [['x-a', text]] },
        frame('server', { method: 'notifications/message', params: { data: text } }),
        frame('server', { id, result }),
      ];
      requests.push(request.raw);
      if (!giveaway) known.push(secret);
      const named = giveaway ? [giveaway(secret)] : [];
      return isNamedFirst ? [...named, ...uses] : [...uses, ...named];
    });
    const structure = ['tools_go', 'tools/call', 'structuredContent', 'server', 'stderr'];
    const { text, events } = await exported(bodies, { home, known: [...known, ...structure] });
    expect(text).not.toMatch(/Qq|Jj7/);
    const ownKeys = ({ from, kind, subject, parent }) => [from, kind, subject, parent];
    expect(events.map(ownKeys)).toEqual(bodies.map(ownKeys));

    const trace = opened(home, text);
    const replay = new Replay(new RecordedAnswers(trace.history.rows, (at) => trace.event(at)), {});
    const ids = requests.map((raw) => JSON.parse(replay.reply(raw)).result?.structuredContent.nth);
    trace.close();
    expect(ids).toEqual(plants.map((_, id) => id));
  });
  await fc.assert(property, runs(60));
});
