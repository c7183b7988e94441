// What a user types or pastes.
import { CommanderError } from 'commander';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { routeIn, searchOf } from '@/components/state/address';
import { InputError } from '@/lib/errors';
import { completionsOf } from '@/lib/filter/completions';
import { compileMessageFilter } from '@/lib/filter/message-filter';
import {
  answerTo,
  editedRequest,
  faultInBody,
  SAMPLE_ERROR,
  SAMPLE_RESULT,
} from '@/lib/intercept/bodies';
import { readBaseUrl } from '@/lib/model/base-url';
import { rootUri } from '@/lib/protocol/roots';
import { joinCommandLine, splitCommandLine } from '@/lib/target/command-line';
import { parseHeader } from '@/lib/target/pairs';
import { formFromSpec, specFromForm } from '@/lib/target/spec-form';
import { restoreSeparator } from '@/proxy/cli/lost-separator';
import { parseOfficialArguments } from '@/proxy/cli/official/arguments';
import { loadCommand } from '@/proxy/cli/program';
import { parseUiArguments } from '@/proxy/cli/ui-arguments';
import { runs } from '../support/arbitraries';
import { mutated, mutatedJson, unlessRefused } from '../support/mutated';

const holds = (texts: fc.Arbitrary<string>, check: (text: string) => void) =>
  fc.assert(fc.property(texts, check), runs(150));

const targets = mutated(
  'KEY=1 uv run "C:\\My Projects\\天气.py" --port=1',
  '/my\\ dir/server.py:app \\\n  ‘a b’',
  'https://user:pass@[::1]:8000/mcp?key=1#a',
  'localhost:8000/mcp',
);

test('a command line is refused in words, or its words survive being joined', () => {
  holds(targets, (line) => {
    const words = unlessRefused(() => splitCommandLine(line));
    if (words) expect(splitCommandLine(joinCommandLine(words))).toEqual(words);
  });
});

test.each([
  ['target', targets, {}],
  ['env', mutated('# Keys\nexport A="b\\nc"\nDIR="C:\\new"\nB=\'d\'\nC='), { target: 'a.py' }],
  ['headers', mutated('Authorization: Bearer a\nX-B：c'), { target: 'localhost:80' }],
])(
  'the connect form refuses its %s in words, or shows it again with the same meaning',
  (key, texts, rest) => {
    holds(texts, (text) => {
      const spec = unlessRefused(() => specFromForm({ ...formFromSpec({}), ...rest, [key]: text }));
      if (spec) expect(specFromForm(formFromSpec(spec))).toEqual(spec);
    });
  },
);

test.each([
  ['our', parseUiArguments, '--port 1 -e A=1 --timeout 500 --cwd . s.py:app --no-open -- --port 9'],
  ['our HTTP', parseUiArguments, 'localhost:8000/mcp --header A:b --transport sse --protocol auto'],
  [
    'the official',
    parseOfficialArguments,
    'node s.js --method tools/call --tool-arg a=1 b={} -e A=1',
  ],
])('%s arguments are read, or refused in words', async (_, parse, line) => {
  vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => void vi.restoreAllMocks());
  await parse(line.split(' '));
  await fc.assert(
    fc.asyncProperty(mutated(line), async (text) => {
      try {
        // No system passes a null character in an argument.
        await parse(text.replaceAll('\0', '').split(' '));
      } catch (error) {
        if (!(error instanceof CommanderError)) expect(error).toBeInstanceOf(InputError);
      }
    }),
    runs(40),
  );
});

test('restoring a lost -- changes no other word, or is refused in words', async () => {
  vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => void vi.restoreAllMocks());
  const { command } = await loadCommand('call');
  const operands = { required: ['TOOL'], most: Infinity, isOptional: (word) => word.includes('=') };
  holds(mutated('add a=1 --timeout 5 node s.js --stdio', 'add uv run s.py --json'), (line) => {
    const argv = line.replaceAll('\0', '').split(' ');
    const restored = unlessRefused(() => restoreSeparator(command, argv, operands)) ?? argv;
    if (restored !== argv) expect(restored.toSpliced(restored.indexOf('--'), 1)).toEqual(argv);
  });
});

test('a header that is accepted can be sent', () => {
  holds(mutated('Authorization: Bearer abc', 'X-Team：a, b'), (text) => {
    const pair = unlessRefused(() => parseHeader(text));
    if (pair) expect(new Headers([pair]).get(pair[0])).toBe(pair[1]);
  });
});

test("a model's base URL keeps its origin and its query, and loses its last slash", () => {
  holds(
    mutated('https://me:p%40ss@llm.test:8443/v1/chat/completions/?a=1', 'http://[::1]/v1/'),
    (text) => {
      const { baseUrl } = readBaseUrl(text) ?? {};
      if (!baseUrl) return;
      const { origin, username, password, search } = new URL(text.trim());
      expect(new URL(baseUrl)).toMatchObject({ origin, username, password, search });
      expect(baseUrl.split('?')[0]).not.toMatch(/\/$/);
    },
  );
});

test("a root's URI is left as it is when it is typed again", () => {
  holds(mutated('"C:\\我的 项目\\a#b"', '\\\\?\\UNC\\host\\share', '/home/a b/100%'), (text) => {
    const uri = rootUri(text);
    if (uri) expect(rootUri(uri)).toBe(uri);
  });
});

test("a breakpoint's filter is refused in words or gives a verdict, and completing it loses nothing", () => {
  const message = {
    method: 'tools/call',
    name: 'a',
    id: '1',
    size: 9,
    status: 'ok',
    texts: ['{}'],
  };
  holds(
    mutated('method:tools/* -name:"a b",c size:>1.5kb status：ok,error “缺货” id:1 sta'),
    (text) => {
      const matches = unlessRefused(() => compileMessageFilter(text, 'response'));
      if (matches) expect(matches(message)).toBeTypeOf('boolean');
      const settled = text.slice(0, Math.max(0, text.search(/["“]|\S*$/)));
      for (const { filter } of completionsOf(text)) expect(filter.startsWith(settled)).toBe(true);
    },
  );
});

test("a held message's edited body is refused in words, or keeps the message's id", () => {
  const request = { id: 7, method: 'tools/call' };
  holds(mutatedJson(SAMPLE_RESULT, SAMPLE_ERROR, '{"params":{"name":"a"}}'), (body) => {
    if (!faultInBody(body, 'response')) expect(JSON.parse(answerTo(request, body)).id).toBe(7);
    if (!faultInBody(body, 'request'))
      expect(JSON.parse(editedRequest(request, body))).toMatchObject(request);
  });
});

test("the page's address survives being written again", () => {
  holds(mutated('?server=a1&panel=tools&item=%E5%A4%A9+b&row=12&filter=status%3Aok'), (search) => {
    expect(routeIn(searchOf(routeIn(search)))).toEqual(routeIn(search));
  });
});
