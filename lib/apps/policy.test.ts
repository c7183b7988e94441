import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CSP_KEYS, declaredCsp, declaredPermissions, isHostSource, viewPolicy } from './policy';
import { sandboxOrigin } from './sandbox';

const directivesOf = (csp) =>
  viewPolicy(declaredCsp({ csp }))
    .split(/[;,]/)
    .map((directive) => directive.trim().split(/\s+/));

test("without a declaration, a view has the specification's default", () => {
  expect(viewPolicy(declaredCsp({}))).toBe(
    "default-src 'none'; script-src 'self' 'unsafe-inline' 'report-sample'; style-src 'self' 'unsafe-inline'; " +
      "img-src 'self' data:; media-src 'self' data:; font-src 'none'; connect-src 'none'; frame-src 'none'; " +
      "base-uri 'self'; object-src 'none'; form-action 'none'; sandbox allow-scripts allow-forms",
  );
});

test.each([
  ['connectDomains', ['connect-src']],
  ['resourceDomains', ['script-src', 'style-src', 'img-src', 'media-src', 'font-src']],
  ['frameDomains', ['frame-src']],
  ['baseUriDomains', ['base-uri']],
])('%s opens only %j', (key, names) => {
  const opened = directivesOf({ [key]: ['https://a.test'] }).filter((words) =>
    words.includes('https://a.test'),
  );
  expect(opened.map(([name]) => name)).toEqual(names);
});

test('only a host is a source', () => {
  const hosts = ['https://*.a.test', 'wss://a.test:8443', 'a.test', 'http://localhost:*/v1/'];
  const others = ['*', 'https:', 'https://*', 'blob:', "'unsafe-eval'", 'a.test b.test', 'a\n', 1];
  expect([...hosts, ...others].filter(isHostSource)).toEqual(hosts);
});

test('no declaration adds a directive, a keyword, a scheme or a bare wildcard', () => {
  const unit = fc.constantFrom(
    ...`a . * : / ; , ' https:// data: 'unsafe-eval' 1 中`.split(' '),
    ' ',
    '\n',
  );
  const entries = fc.array(fc.oneof(fc.string({ unit, maxLength: 5 }), fc.jsonValue()));
  const base = directivesOf({});
  fc.assert(
    fc.property(fc.dictionary(fc.constantFrom(...CSP_KEYS), entries), (csp) => {
      const directives = directivesOf(csp);
      expect(directives.map(([name]) => name)).toEqual(base.map(([name]) => name));
      const added = directives.flatMap((words, at) =>
        words.filter((word) => !base[at].includes(word)),
      );
      expect(added.filter((word) => /['\P{ASCII}]|:$|^(?:\w+:\/\/)?\*(?!\.)/u.test(word))).toEqual(
        [],
      );
    }),
  );
});

test("only the specification's permissions are granted", () => {
  const permissions = { clipboardWrite: {}, camera: false, usb: {} };
  expect(declaredPermissions({ permissions })).toEqual([['clipboardWrite', 'clipboard-write']]);
});

test.each([
  ['localhost', 'http://127.0.0.1:6374'],
  ['127.0.0.1', 'http://localhost:6374'],
  ['[::1]', 'http://localhost:6374'],
  ['dev.test', 'http://dev.test:6374'],
])('a page on %s has its views on %s', (host, origin) => {
  expect(sandboxOrigin(host, 6374)).toBe(origin);
});
