import { expect, test } from 'vitest';
import { recorded } from '@/tests/support/recorded';
import { testRules } from '@/tests/support/rule-cases';
import {
  blocked,
  initialized,
  missing,
  notLoaded,
  posted,
  postedRaw,
  refused,
  reported,
  running,
  runningWith,
  stopped,
  URI,
} from '@/tests/support/view-events';
import { RUNNING_VIEW_RULES } from '.';

const SIZE = 'ui/notifications/size-changed';
const CDN = 'https://cdn.example';
const call = posted({ id: 1, method: 'tools/call', params: { name: 'go' } });
const thrown = (text) => reported('error', `${text}\n    at draw (view.html:3:14)`);
const NO_STORAGE =
  "SecurityError: Failed to read the 'localStorage' property from 'Window': The document is sandboxed and lacks the 'allow-same-origin' flag.";
const problemsOf = (events) => recorded(events).history.problems.ofView(URI);

testRules(RUNNING_VIEW_RULES, {
  'view-handshake': [
    'has clientInfo',
    running(refused('ui/initialize', { clientInfo: {} }), missing('ui/notifications/initialized')),
    running(missing('ui/initialize'), initialized),
    running(refused('initialize', {}), initialized),
  ],
  'view-refused-call': [
    'lacks "app"',
    running(refused('tools/call', { name: 'pay' })),
    running(refused('tools/call', { name: 'go' })),
  ],
  'view-eval': [
    'view.html:3:14',
    running(
      blocked('script-src', 'eval', 'x'.repeat(40)),
      thrown("EvalError: 'unsafe-eval' is not allowed"),
    ),
    running(blocked('script-src', 'eval', '(function anonymous(\n) {\n\n})')),
    running(blocked('script-src', 'eval', '(function anonymous(\n) {\nreturn this;\n})')),
  ],
  'view-blocked': [
    'blob: address',
    running(blocked('img-src', 'blob')),
    running(blocked('img-src', `${CDN}/blob`)),
  ],
  'view-storage': [
    'localStorage',
    running(thrown(NO_STORAGE)),
    running(reported('console', NO_STORAGE, { level: 'warn' })),
  ],
  'view-load-failed': [
    'did not get',
    runningWith({ _meta: { ui: { csp: { resourceDomains: [CDN] } } } }, notLoaded(`${CDN}/a.js`)),
    running(notLoaded(`${CDN}/a.js`)),
  ],
  'view-invalid-message': [
    'ui-size-change',
    running(postedRaw({ type: 'ui-size-change' })),
    running(call, posted({ id: 0, result: {} })),
  ],
  'view-late-handler': [
    'ontoolresult',
    running(
      reported('console', '"toolresult" handler registered after connect()', { level: 'warn' }),
    ),
    running(reported('console', 'ontoolresult handler replaced', { level: 'warn' })),
  ],
  'view-early-request': ['tools/call', running(call), running(initialized, call)],
  'view-no-size': [
    'cut it off',
    running(missing(SIZE)),
    running(missing(SIZE), posted({ method: SIZE })),
  ],
  'view-uncaught-error': [
    'oops at view.html:3:14',
    running(thrown('Error: oops')),
    running(thrown(NO_STORAGE)),
    running(thrown('ResizeObserver loop completed')),
  ],
  'view-stopped': [
    'too many',
    running(stopped('The view was stopped, because it sent too many messages.')),
    running(stopped('The browser did not load the view.')),
  ],
});

test.each([
  [
    'view-undeclared-origin',
    [
      notLoaded(`${CDN}/a.js`),
      thrown('ReferenceError: A is not defined'),
      blocked('script-src-elem', `${CDN}/a.js`),
    ],
  ],
  [
    'view-undeclared-origin',
    [
      thrown('TypeError: Failed to fetch'),
      blocked('connect-src', `${CDN}/a`),
      blocked('img-src', `${CDN}/b`),
    ],
  ],
  ['view-relative-url', [notLoaded('./a.js')]],
  [
    'view-needs-openai',
    [thrown("TypeError: Cannot read properties of undefined (reading 'toolOutput')")],
  ],
  ['view-invalid-message', [postedRaw({ id: 1, method: 'ui/initialize' })]],
])('%s is the only problem of a view that it keeps from starting', (id, events) => {
  const problems = problemsOf(running(events, missing('ui/initialize')));
  expect(problems.map(({ rule }) => rule.id)).toEqual([id]);
});

test('an event of a view from before a restart is not held against the new run', () => {
  expect(problemsOf(running({ ...thrown('Error: oops'), run: 2 }))).toEqual([]);
});
