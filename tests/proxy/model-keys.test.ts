import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { PROVIDERS } from '@/lib/model/providers';
import { Models } from '@/proxy/model/models';
import { namedModels, type ModelFlags } from '@/proxy/model/named-models';
import { Credentials } from '@/proxy/store/credentials';
import { fingerprintDetector } from '@/proxy/store/fingerprints';
import { defer } from '../support/connect';
import { ROOT, scratchFolder } from '../support/paths';

// No request is sent in this file, so it can name real providers.

const DEEPSEEK = 'https://api.deepseek.com';
const OPENAI = 'https://api.openai.com/v1';
const OLLAMA = 'http://localhost:11434/v1';
const GATEWAY = 'https://gateway.example/v1';
const KEY = 'typed-0123456789abcdef';

function start(flags: ModelFlags = {}, home = scratchFolder(defer)) {
  const models = new Models(home, namedModels(flags));
  defer(() => models.close());
  const { keys, list } = models;
  return { home, models, keys, list, keyOf: (url: string) => keys.keyFor(url)?.value };
}

const released = (name: string) => join(ROOT, 'tests/formats', name);
const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));
const choiceOf = (model: string) => namedModels({ model: [model] })[0];

beforeEach(() => {
  for (const name of PROVIDERS.flatMap(({ variables }) => variables)) vi.stubEnv(name, undefined);
  vi.stubEnv('MCP_INSPECT_API_KEY', undefined);
});
afterEach(() => vi.unstubAllEnvs());

describe('whose key it is', () => {
  test("a provider's variable goes to its exact origin only, before MCP_INSPECT_API_KEY", () => {
    vi.stubEnv('DEEPSEEK_API_KEY', ' own\r\n');
    vi.stubEnv('MCP_INSPECT_API_KEY', 'general');
    const { keyOf } = start({ model: ['deepseek/chat'] });
    expect(keyOf(`${DEEPSEEK}/beta`)).toBe('own');
    const others = ['http://api.deepseek.com', `${DEEPSEEK}:8443`, `${DEEPSEEK}.example`, OPENAI];
    expect(others.filter(keyOf)).toEqual([]);
  });

  test.each([
    [{ model: ['m'], baseUrl: GATEWAY }, [GATEWAY]],
    [{ model: ['deepseek/a', 'deepseek/b'] }, [DEEPSEEK]],
    [{ model: ['ollama/a', 'deepseek/b'] }, [DEEPSEEK]],
    [{ model: ['openai/a', 'deepseek/b'] }, []],
    [{}, []],
  ])('MCP_INSPECT_API_KEY, with the flags %j', (flags, owners) => {
    vi.stubEnv('MCP_INSPECT_API_KEY', 'general');
    const { keyOf, list } = start(flags);
    list.choose(choiceOf('openai/chosen-in-the-page'));
    expect([DEEPSEEK, OPENAI, OLLAMA, GATEWAY].filter(keyOf)).toEqual(owners);
  });

  test('the user can give MCP_INSPECT_API_KEY to one address, if it has none', () => {
    vi.stubEnv('MCP_INSPECT_API_KEY', 'general');
    const { keys, keyOf } = start();
    keys.assignVariable(GATEWAY);
    expect(() => keys.assignVariable(OPENAI)).toThrow('belongs to another address');
    expect([GATEWAY, OPENAI].map(keyOf)).toEqual(['general', undefined]);
  });

  test('a provider without its key is refused at once, and local ones need none', () => {
    const { models } = start();
    expect(() => models.clientFor(choiceOf('deepseek/a'))).toThrow('Set DEEPSEEK_API_KEY');
    for (const local of ['ollama/a', 'lmstudio/a'])
      expect(models.clientFor(choiceOf(local)).choice.name).toBe('a');
    vi.stubEnv('DEEPSEEK_API_KEY', KEY);
    expect(models.clientFor(choiceOf('deepseek/a')).url.origin).toBe(DEEPSEEK);
  });

  test.each(['sk-1 2', 'sk-密钥', 'sk-1\nx: y', ' '])('the key %j is refused, unquoted', (key) => {
    const { keys } = start();
    expect(() => keys.set(GATEWAY, key, { isStored: true })).toThrow(
      /^The key from the page [^-]*$/,
    );
    expect(keys.stateOf(GATEWAY).kept).toBeUndefined();
  });
});

describe('keeping a key', () => {
  test('a key for this run is in no file, and an export still knows it', () => {
    const { home, keys, keyOf } = start();
    keys.set(GATEWAY, KEY, { isStored: false });
    expect([keyOf(GATEWAY), start({}, home).keyOf(GATEWAY)]).toEqual([KEY, undefined]);
    expect(readdirSync(home)).toEqual(['fingerprints.jsonl']);
    expect(fingerprintDetector(home)(`echo ${KEY}`)).toMatchObject([{ value: KEY }]);
  });

  test('a stored key yields to a variable in later runs, and is forgotten everywhere', () => {
    vi.stubEnv('DEEPSEEK_API_KEY', 'variable');
    const first = start();
    for (const url of [DEEPSEEK, GATEWAY]) first.keys.set(url, KEY, { isStored: true });
    const second = start({}, first.home);
    expect([first.keyOf(DEEPSEEK), second.keyOf(DEEPSEEK)]).toEqual([KEY, 'variable']);
    expect(second.keyOf(GATEWAY)).toBe(KEY);
    second.keys.forget(GATEWAY);
    expect([first.keyOf(GATEWAY), second.keyOf(GATEWAY)]).toEqual([undefined, undefined]);
  });

  test("keys and a released file's grants leave each other whole, even at one address", () => {
    const { home, keys, keyOf } = start();
    const server = 'http://localhost:39107/mcp';
    copyFileSync(released('credentials-v1.json'), join(home, 'credentials.json'));
    expect(keyOf(server)).toBeUndefined();
    keys.set(server, KEY, { isStored: true });
    const { modelKeys, ...rest } = readJson(home, 'credentials.json');
    expect(rest).toEqual(readJson(released('credentials-v1.json')));
    // Signing out writes the file as every release has.
    new Credentials(home, server).forget();
    expect(readJson(home, 'credentials.json')).toEqual({ version: 1, servers: {}, modelKeys });
  });

  test('a released file with a key opens', () => {
    const { home, keyOf } = start();
    copyFileSync(released('credentials-v1-model-key.json'), join(home, 'credentials.json'));
    expect(keyOf(DEEPSEEK)).toBe('not-a-real-key');
  });

  test('a damaged file is named and kept, and stops neither a typed key nor a local model', () => {
    const { home, keys, keyOf } = start();
    writeFileSync(join(home, 'credentials.json'), '{');
    expect(keys.stateOf(GATEWAY).fault).toContain('credentials.json is not valid JSON');
    expect(() => keys.set(GATEWAY, KEY, { isStored: true })).toThrow('was left as it is');
    keys.set(GATEWAY, KEY, { isStored: false });
    expect([GATEWAY, OLLAMA].map(keyOf)).toEqual([KEY, undefined]);
    expect(keys.stateOf(GATEWAY)).toEqual({
      from: 'the page',
      kept: 'run',
      canAssignVariable: false,
    });
    expect(keys.stateOf(OLLAMA).fault).toBeUndefined();
  });
});

describe('the list of models', () => {
  const [a, b, c] = ['ollama/a', 'ollama/b', 'ollama/c'].map(choiceOf);

  test('it keeps its order and its choice through a restart, and flags hold for one run', () => {
    const { home, list } = start();
    for (const choice of [a, b, a]) list.choose(choice);
    list.choose(c, a);
    expect(start({ model: ['ollama/a'] }, home).list.state).toEqual({
      current: a,
      models: [a, c, b],
    });
    expect(start({}, home).list.state).toEqual({ current: c, models: [c, b] });
    list.remove(c);
    expect(list.state).toEqual({ current: b, models: [b] });
  });

  test("a released file opens, and a later release's entry is kept", () => {
    const { home, list } = start();
    const file = readJson(released('models-v1.json'));
    const later = { ...a, api: 'later' };
    file.models.list.push(later);
    writeFileSync(join(home, 'models.json'), JSON.stringify(file));
    expect(list.state.models.map(({ name }) => name)).toEqual(['qwen3', 'deepseek-chat']);
    expect(list.state.current.name).toBe('deepseek-chat');
    list.choose(b);
    expect(readJson(home, 'models.json').models.list).toEqual([...file.models.list, b]);
  });

  test('with a damaged file, a choice still holds for the run', () => {
    const { home, list } = start();
    writeFileSync(join(home, 'models.json'), '{');
    expect(() => list.choose(a)).toThrow('models.json is not valid JSON');
    expect(list.state).toMatchObject({ current: a, models: [a], fault: /models.json/ });
  });

  test.each(['https://me:hunter22@gateway.example', `${GATEWAY}?api_key=hunter22`])(
    'the address %s is neither shown nor stored',
    (baseUrl) => {
      const { list } = start();
      expect(() => list.choose({ ...a, baseUrl })).toThrow(/\*\*\*.* holds a credential/);
      expect(list.state.models).toEqual([]);

      const named = start({ baseUrl, model: ['m'] });
      named.list.choose({ ...named.list.state.current, toolStyle: 'prompt' });
      expect(JSON.stringify(named.list.state)).not.toContain('hunter22');
      expect(readdirSync(named.home)).toEqual([]);
      expect(named.models.clientFor(named.list.state.current).choice.baseUrl).toBe(baseUrl);
    },
  );

  test.each([
    [` ${GATEWAY}/ `, GATEWAY, 'chat-completions'],
    [`${GATEWAY}/chat/completions?api-version=1`, `${GATEWAY}?api-version=1`, 'chat-completions'],
    [`${GATEWAY}/messages`, GATEWAY, 'messages'],
    [`${OPENAI}/chat/completions`, OPENAI, 'chat-completions'],
  ])('the address %j is read as people copy it', (given, baseUrl, api) => {
    expect(namedModels({ model: ['m'], baseUrl: given })).toMatchObject([{ baseUrl, api }]);
  });
});
