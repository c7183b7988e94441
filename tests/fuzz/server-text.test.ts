// Text that a server writes, outside the structure of its messages.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { idOf, literalsOf, valuesIn } from '@/lib/i18n/template';
import { splitOutsideQuotes } from '@/lib/i18n/quotes';
import { locateByName, locateByShape } from '@/lib/masking/locate';
import { maskArguments, maskOAuthBody, maskUrl } from '@/lib/masking/redact';
import { expandTemplate, templateSchema } from '@/lib/protocol/argument-schemas';
import { readCorruptedLine } from '@/lib/protocol/corrupted-line';
import { fileNameFor } from '@/lib/protocol/file-names';
import { droppedHeader } from '@/lib/protocol/http-refusals';
import { linkedFiles } from '@/lib/rules/apps/linked-files';
import { syntaxUnknownToPython } from '@/lib/schema/patterns';
import { pathIn, uriKey } from '@/lib/skills/uri';
import { isLoopbackHost } from '@/lib/target/loopback';
import { inAscii } from '@/lib/text/escapes';
import { wordingOf } from '@/lib/timeline/wording';
import { editorAddress } from '@/lib/traceback/editors';
import { exceptionsIn } from '@/lib/traceback/exceptions-in';
import { besideTracebacks, tracebackText } from '@/lib/traceback/traceback-text';
import { printedAddress } from '@/proxy/diagnosis/printed-address';
import { CookieJar } from '@/proxy/http/cookie-jar';
import { runs } from '../support/arbitraries';
import { mutated } from '../support/mutated';
import { ROOT } from '../support/paths';

const holds = (texts: fc.Arbitrary<string>, check: (text: string) => void, usual = 150) =>
  fc.assert(fc.property(texts, check), runs(usual));

test('a damaged traceback gives whole frames, and the same ones with CRLF', () => {
  const folder = join(ROOT, 'tests', 'tracebacks');
  const captured = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
  const check = (text: string) => {
    const lines = text.split('\n');
    const exceptions = exceptionsIn(lines);
    expect(exceptionsIn(lines.map((line) => `${line}\r`))).toEqual(exceptions);
    for (const frame of exceptions.flatMap(({ frames }) => frames)) {
      expect(frame.file !== '' && Number.isInteger(frame.line)).toBe(true);
      editorAddress('VS Code', frame);
    }
    expect(tracebackText(exceptions).length).toBeGreaterThanOrEqual(exceptions.length);
    expect(lines).toEqual(expect.arrayContaining(besideTracebacks(lines, exceptions)));
  };
  holds(mutated(...captured), check, 30);
});

test('one very long word overflows no stack', () => {
  const word = '天'.repeat(9_000_000);
  expect(exceptionsIn([word])).toEqual([]);
  expect(maskOAuthBody(`{"token":"${word}"}`)).toBe('{"token":"***"}');
  const chain = 'a='.repeat(20_000);
  expect(maskArguments([`${chain}token=b`])).toEqual([`${chain}token=***`]);
});

test('a message is found behind any text, and a damaged one is never taken for whole', () => {
  const message = '{"jsonrpc":"2.0","id":3,"result":{"content":[{"type":"text","text":"晴"}]}}';
  holds(mutated(`Loading… ${message}`, message), (line) => {
    const read = readCorruptedLine(line);
    if (read?.fault === 'glued')
      expect(JSON.parse(line.slice(read.before.length))).toBeTypeOf('object');
    if (read?.fault === 'unreadable') expect(() => JSON.parse(line)).toThrow();
    if (line.endsWith(message) && line.indexOf('{') === line.length - message.length)
      expect(read.message.id).toBe(3);
  });
});

const secrets = mutated(
  'INFO:auth: password="hunter\\"2" Authorization: Bearer abcDEF123456 密码：abc123',
  "postgres://me:s3cret@db/x?api_key=k123&sig=9 ['--token', 't0ken'] <secret>abc</secret>",
  '{"access_token": "eyJhbGciOiJI.eyJzdWIiOiIx.c2ln", "key": "sk-abcDEF0123456789abcdef"}',
  'grant_type=code&code=abc123&client_secret=s3cret',
);

test('a secret that is located stands at that place', () => {
  holds(secrets, (text) => {
    for (const { start, value } of [...locateByShape(text), ...locateByName(text)]) {
      expect(value).not.toBe('');
      expect(text.slice(start, start + value.length)).toBe(value);
    }
  });
});

test('masking a second time finds nothing more', () => {
  holds(secrets, (text) => {
    for (const mask of [maskUrl, maskOAuthBody, (word) => maskArguments([word])[0]])
      expect(mask(mask(text))).toBe(mask(text));
  });
});

test('a header is said to be dropped only if the request had it', () => {
  const refusals = mutated(
    'Missing required X-Team header',
    'X-Team header is absent',
    'Missing session ID',
  );
  const sent = { header: (name) => (name === 'x-team' ? 'a' : undefined), rpcMethod: 'ping' };
  holds(refusals, (refusal) => {
    expect(droppedHeader(refusal, sent) ?? 'X-Team').toMatch(/^x-team$/i);
  });
});

test("a pattern is too much for Python only if it has some of JavaScript's own syntax", () => {
  const patterns = mutated(
    '^(?<y>\\d{4})[\\p{L}\\]-]+(?<!a|bc)\\u{1F600}$',
    '^(?:a|[^b]){1,3}(?=c)\\.$',
  );
  holds(patterns, (pattern) => {
    if (syntaxUnknownToPython(pattern)) expect(pattern).toMatch(/\\[pPkc]|\\u\{|\(\?<|\[\^?\]/);
  });
});

test("a text's wording is the same once a host has written it as JSON", () => {
  holds(mutated('It is 21.50 °C\nin "北京", see C:/a.\tOK'), (text) => {
    // A backslash in the text itself would be read as the start of an escape.
    const plain = text.replaceAll('\\', '');
    expect(wordingOf(inAscii(JSON.stringify(plain)))).toBe(wordingOf(plain));
  });
});

test('a resource template gives a form, whose values are encoded in the URI', () => {
  const templates = mutated('天气://{city}/{+path*}{/a,b:3}{?q,limit}{#part}');
  fc.assert(
    fc.property(templates, mutated('北京😀 a/b'), (template, value) => {
      const names = Object.keys(templateSchema(template).properties);
      const uri = expandTemplate(template, Object.fromEntries(names.map((name) => [name, value])));
      expect(uri).not.toMatch(/[北京]/);
    }),
    runs(150),
  );
});

test("a resource's URI and type give a file name that every system takes", () => {
  const uris = mutated('file:///C:/a/%E6%8A%A5%E5%91%8A.tar.gz?x=1', 'db://a/..\\b. ');
  fc.assert(
    fc.property(uris, mutated('image/svg+xml; charset=utf-8'), (uri, type) => {
      expect(fileNameFor(uri, type)).toMatch(/^[^<>:"/\\|?*\p{Cc}]+\.[a-z\d]+$/iu);
    }),
    runs(150),
  );
});

test("no URI leads out of a skill's folder", () => {
  const folder = uriKey('skill://a/pdf');
  holds(mutated('skill://a/pdf/ref/%E8%A1%A8.md', 'skill://a/pdf/b/%2e%2e/..%2F../c'), (uri) => {
    const steps = pathIn(folder, uri)?.split('/') ?? [];
    expect(steps.filter((step) => ['', '.', '..'].includes(step))).toEqual([]);
  });
});

test('a printed address is a loopback URL', () => {
  const lines = mutated(
    'INFO: Uvicorn running on http://0.0.0.0:8000/mcp. (Press CTRL+C to quit)',
    'listening on http://[::]:3000 and http://127.0.0.1:3001',
    '服务已启动，端口：8080',
  );
  holds(lines, (line) => {
    const address = printedAddress(line);
    if (address) expect(isLoopbackHost(new URL(address).hostname)).toBe(true);
  });
});

test('no cookie keeps the next request from being sent', () => {
  const url = new URL('https://a.test/mcp');
  const cookies = mutated(
    'route=a1; Path=/; Max-Age=60',
    'b="c"; Expires=Wed, 21 Oct 2099 07:28:00 GMT',
  );
  holds(cookies, (cookie) => {
    const [jar, headers] = [new CookieJar(url.origin), new Headers({ cookie: 'own=1' })];
    // A header arrives as Latin-1.
    jar.store(url, [['set-cookie', Buffer.from(cookie).toString('latin1')]]);
    jar.addTo(headers, url);
    expect(headers.get('cookie')).toMatch(/^own=1(?:;|$)/);
  });
});

test("the files of a view's damaged HTML are ones that it names", () => {
  const html = `<!-- <script src=a> --><base href=/b/><link rel="stylesheet" href='c.css'><script type=module src="d.js"></script>`;
  holds(mutated(html), (text) => {
    for (const { address } of linkedFiles(text)) expect(text).toContain(address);
  });
});

test("a message's values give its text again, and splitting it loses nothing", () => {
  const literals = literalsOf(idOf(['The tool "', '" has ', ' in place of ', '.']));
  holds(mutated('The tool "a" has "b in place of \\"c" in place of 9. Fix it.'), (text) => {
    const values = valuesIn(text, literals);
    if (values) expect(String.raw({ raw: literals }, ...values)).toBe(text);
    expect(splitOutsideQuotes(text, /(\. | of )/).join('')).toBe(text);
  });
});
