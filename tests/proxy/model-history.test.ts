import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compileFilter } from '@/lib/filter/filter';
import { MASK } from '@/lib/masking/redact';
import { API_KINDS } from '@/lib/model/api';
import { cutLike } from '@/lib/trace/model-texts';
import { transcriptOf } from '@/proxy/chat/conversation';
import { exportTrace } from '@/proxy/store/export-trace';
import { Trace } from '@/proxy/store/trace';
import { chatWith } from '../support/chat';
import { runCli } from '../support/cli';
import { defer } from '../support/connect';
import { CLI, ROOT, scratchFolder, sdkServer } from '../support/paths';
import '../support/seed';

const RECORDED = join(ROOT, 'tests/formats/trace-v1-chat.jsonl');
const KNOWN = 'Zq81mXv0Lp4TtR7c';
const NAMED = 'Hunter2Hunter2';

function opened(path: string) {
  const trace = new Trace(path, 'read');
  trace.read({});
  defer(() => trace.close());
  return trace;
}

async function exported(trace: Trace, filter = '') {
  const home = scratchFolder(defer);
  const known = [KNOWN, 'text'].map((value) => ({ value, reason: 'known' }));
  const { pieces } = await exportTrace(trace, { filter, added: [], released: [] }, { home, known });
  const [path, text] = [join(home, 'export.jsonl'), [...pieces].join('')];
  writeFileSync(path, text);
  const copy = opened(path);
  const [id] = copy.history.modelRows.conversations.keys();
  return { text, transcript: id === undefined ? undefined : transcriptOf(copy, id).update() };
}

describe.each([
  ...API_KINDS.map((api) => ({ api, toolStyle: 'native' as const })),
  { api: 'chat-completions' as const, toolStyle: 'prompt' as const },
])('an export of a conversation over $api in $toolStyle style', (settings) => {
  test('masks secrets that the stream splits, and can still be read', async () => {
    const args = `{"a":1,"b":2,"password":"${NAMED}"}`;
    const asking =
      settings.toolStyle === 'native'
        ? { calls: [['add', args] as [string, string]] }
        : { text: `<tool_call>{"name":"add","arguments":${args}}</tool_call>` };
    const chat = await chatWith(
      [sdkServer('legacy')],
      [{ reasoning: `密钥 ${KNOWN} 不能说`, ...asking }, { text: `用 ${KNOWN} 和 ${NAMED} 登录` }],
      settings,
    );
    await chat.say(`我的密钥是 ${KNOWN}`);
    const whole = await exported(chat.trace);
    const answer = { text: `用 ${MASK} 和 ${MASK} 登录`, status: 'done' };
    const call = {
      arguments: `{"a":1,"b":2,"password":"${MASK}"}`,
      result: { decision: 'allowed' },
    };
    const turn = { reasoning: `密钥 ${MASK} 不能说`, calls: [call] };
    expect(whole.transcript?.items).toMatchObject([
      { parts: [{ type: 'text', text: `我的密钥是 ${MASK}` }] },
      turn,
      answer,
    ]);
    expect(whole.text).not.toMatch(/Zq8|mXv|TtR|Hun|ter2/);

    const last = await exported(chat.trace, 'kind:model 登录');
    expect([last.transcript?.items, last.transcript?.ending]).toMatchObject([[answer], 'answered']);
    expect(last.text).not.toMatch(/Zq8|mXv|TtR|Hun|ter2/);
    expect((await exported(chat.trace, 'status:problem')).transcript?.items).toMatchObject([turn]);
    expect((await exported(chat.trace, 'method:tools/call')).text).not.toContain('model-');
  });
});

test('a changed text is cut into as many pieces as its original, and loses nothing', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '杭'), maxLength: 6 });
  fc.assert(
    fc.property(fc.array(text, { minLength: 1 }), text, (pieces, changed) => {
      const cut = cutLike(pieces, changed);
      expect([cut.length, cut.join('')]).toEqual([pieces.length, changed]);
      expect(cutLike(pieces, pieces.join(''))).toEqual(pieces);
    }),
  );
});

describe('a recorded conversation', () => {
  test('links a model to its calls, and is found by the words that its stream splits', () => {
    const trace = opened(RECORDED);
    const { rows, links } = trace.history;
    const found = (filter: string) =>
      Array.from({ length: rows.length }, (_, index) => index).filter(compileFilter(filter, trace));
    const [[call], models] = [found('method:tools/call'), found('kind:model')];
    expect(links.of(call)).toEqual([models[1]]);
    expect(links.of(models[1])).toEqual([call]);
    expect(found('status:problem')).toEqual([models[0]]);
    expect(found('"今天中午吃麻婆豆腐吧"')).toEqual([models[2]]);
  });

  test('is printed whole by log, and serves diff and mock as any trace does', async () => {
    const [log, json, diff, mocked] = await Promise.all([
      runCli(['log', RECORDED], defer),
      runCli(['log', RECORDED, '--json', '--filter', 'kind:model,chat'], defer),
      runCli(['diff', RECORDED, RECORDED], defer),
      runCli(
        ['call', 'choose_lunch', 'flavour=麻辣', '--', process.execPath, CLI, 'mock', RECORDED],
        defer,
      ),
    ]);
    expect(log.stdout).toMatch(
      /user .*我有点饿\n.*model .*problem .*calls lunch .*no tool.*\n.*model .*ok .*calls choose_lunch\n.*tools\/call/,
    );
    const ofModels = readFileSync(RECORDED, 'utf8').match(/"kind":"(?:model-|chat)/g);
    expect(json.stdout.trim().split('\n')).toHaveLength(ofModels.length);
    expect([diff.code, mocked.code, mocked.stdout]).toEqual([
      0,
      0,
      expect.stringContaining('麻婆豆腐'),
    ]);
  });
});
