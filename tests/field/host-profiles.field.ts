import { stringify as stringifyToml } from 'smol-toml';
import { describe, expect } from 'vitest';
import { hostNamed } from '@/lib/config/hosts';
import { HOST_PROFILES } from '@/lib/host-profiles';
import { RESULTS } from '../servers/awkward-results.js';
import { runCli } from '../support/cli';
import { serve } from '../support/http-servers';
import { testServer } from '../support/paths';
import { defer, test } from './support/field-test';
import { runnerNamed } from './support/host-runners';
import { realHost } from './support/real-host';
import { scriptedModel } from './support/scripted-model';

/** The name that the server gives itself, and so the one that we take it to have in the config. */
const SERVER = 'my-Server';
const [command, ...args] = [process.execPath, testServer('awkward.js')];
const KINDS = [...Object.keys(RESULTS), 'rpc-error'];

const CONFIGS = {
  cline: JSON.stringify({ mcpServers: { [SERVER]: { command, args } } }),
  'gemini-cli': JSON.stringify({ mcpServers: { [SERVER]: { command, args } } }),
  codex: stringifyToml({
    mcp_servers: {
      [SERVER]: { command, args, required: true },
      bare: { command, args: [...args, 'uninstructed'], required: true },
    },
  }),
  opencode: JSON.stringify({
    mcp: { [SERVER]: { type: 'local', command: [command, ...args] } },
    provider: {
      local: {
        models: { scripted: { modalities: { input: ['text', 'image'], output: ['text'] } } },
      },
    },
  }),
};

/** All that may differ in a result's text. docs/host-profiles.md lists the same. */
const LEFT_OUT = {
  cline: /,\{"type":"text","text":"Full result is temporarily saved[^"]*"\}/,
  codex: /(?<=^Wall time: )[\d.]+|(?<=…)\d+(?= tokens truncated)/g,
  'gemini-cli': / For full output see: \S+?\.txt/,
  opencode: /\n\nThe tool call succeeded but the output was truncated\..*|^The images follow.*/s,
};

/** The server's tools in a request of any API. */
function toolsIn({ tools }) {
  return (tools[0].functionDeclarations ?? tools)
    .map(({ parametersJsonSchema, ...tool }) =>
      parametersJsonSchema
        ? { ...tool, parameters: parametersJsonSchema }
        : (tool.function ?? tool),
    )
    .filter(({ name }) => /my.Server/.test(name));
}

/** Gemini's results are objects, and those of the Responses API may be lists of parts. */
function textOf(result) {
  if (Array.isArray(result)) return result.flatMap(({ text }) => text ?? []).join('\n');
  return typeof result === 'string' ? result : JSON.stringify(result);
}

/** The base64 of each image that a request has as an image, and not inside a text. */
function imagesIn(value) {
  if (typeof value === 'string') return /^data:image\/png;base64,(.*)/.exec(value)?.[1] ?? [];
  if (value?.inlineData?.mimeType === 'image/png') return value.inlineData.data;
  return Object.values(value ?? {}).flatMap(imagesIn);
}

describe.each(HOST_PROFILES)('$name', (profile) => {
  test('gives its model the tools, instructions and results that `chat --as` gives', async ({
    need,
  }) => {
    expect(profile.version).toBe(hostNamed(profile.name).testedVersion);
    const host = await need(() => realHost(runnerNamed(profile.name), defer));
    host.configure(CONFIGS[profile.id]);
    const namespace = profile.namespaceFor?.({ name: SERVER, instructions: undefined }).name;
    const call = (tool, args, name = profile.nameFor(SERVER, tool)) => ({ namespace, name, args });
    const calls = {
      'a dotted name': call('files.read', {}),
      'a name that collides': call('查询天气', {}, profile.distinctNameFor?.(SERVER, '查询天气')),
      'an added argument': call('give', { kind: 'none', wait_for_previous: true }),
      ...Object.fromEntries(KINDS.map((kind) => [kind, call('give', { kind })])),
    };
    const script = Object.values(calls);
    const theirs = await host.prompt([SERVER], script);

    const model = scriptedModel(script);
    const { port } = await serve(model.handler, defer);
    const { code, stderr } = await runCli(
      [
        ...['chat', args[0], 'Use the tool.', '--as', profile.id, '--yes', '--json'],
        ...[
          '--base-url',
          `http://127.0.0.1:${port}/v1`,
          '--model',
          'scripted',
          '--max-steps',
          '50',
        ],
        ...['--api', profile.onlyApi ?? 'chat-completions'],
      ],
      defer,
    );
    expect(code, stderr).toBe(0);
    const ours = model.turns;

    expect.soft(toolsIn(ours[0].request)).toEqual(toolsIn(theirs[0].request));
    expect(JSON.stringify(toolsIn(ours[0].request))).toContain('About constrained.');

    if (profile.namespaceFor) {
      const bare = profile.namespaceFor({ name: 'bare', instructions: undefined });
      expect.soft(theirs[0].request.tools).toContainEqual(expect.objectContaining(bare));
    }

    const system = ours[0].request.messages?.find(({ role }) => role === 'system')?.content ?? '';
    const [ourText, theirText] = [ours, theirs].map(([{ request }]) => JSON.stringify(request));
    expect.soft(theirText).toContain(JSON.stringify(system).slice(1, -1));
    expect.soft(ourText.includes('Call give first.')).toBe(theirText.includes('Call give first.'));

    // A host may shorten earlier results later on, so each is read from the request that added it.
    for (const [index, label] of Object.keys(calls).entries()) {
      const [our, their] = [ours, theirs].map((turns) =>
        textOf(turns[index + 1].results[index]).replace(LEFT_OUT[profile.id], ''),
      );
      expect.soft(our, label).toBe(their);
    }
    expect(imagesIn(ours.at(-1).request)).toEqual(imagesIn(theirs.at(-1).request));
  });
});
