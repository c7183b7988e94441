import { expect, test } from 'vitest';
import { client, server } from '@/tests/support/recorded';
import { problemsOf, testRules } from '@/tests/support/rule-cases';
import { overHttp, pingAs, post } from '@/tests/support/rule-events';
import { HTTP_RULES } from '.';

const SESSION = { 'mcp-session-id': 'abc' };
const PING = { id: 1, method: 'ping' };
const BATCH = `[${client(PING).raw},${client({ method: 'notifications/initialized' }).raw}]`;

// `http` is the number of the request's event. The first event after the handshake has the number 5.
const request = (method, headers = {}) => ({
  from: 'client',
  kind: 'http-request',
  method,
  url: 'http://localhost/',
  headers: Object.entries({ accept: 'application/json, text/event-stream', ...headers }),
});
const response = (http, status, headers = {}) => ({
  from: 'server',
  kind: 'http-response',
  http,
  status,
  headers: Object.entries(headers),
});
const body = (http, raw) => ({ from: 'server', kind: 'http-body', http, raw });
const answeredWith = (headers) => overHttp(request('POST'), response(5, 200, headers));
const onStream = (headers, ...events) =>
  overHttp(request('GET', { ...SESSION, ...headers }), response(5, 200), events);
const notice = (id) => server({ method: 'notifications/message' }, { http: 5, sse: { id } });
const pongOnStream = [client(PING), server({ id: 1, result: {} }, { http: 5, sse: {} })];
const refusing = (headers, message) =>
  overHttp(
    request('POST', headers),
    client(PING, { http: 5 }),
    response(5, 400),
    server({ id: 1, error: { code: -32020, message } }, { http: 5 }),
  );
const losingSession = (status, text) =>
  overHttp(
    [request('POST', SESSION), response(5, 200)],
    [request('POST', SESSION), response(7, status), body(7, text)],
  );

testRules(HTTP_RULES, {
  'http-status': [
    '200, not 202',
    overHttp(post(5, { method: 'notifications/initialized' }, 200)),
    overHttp(post(5, { method: 'notifications/initialized' }, 202)),
    overHttp(request('POST'), { ...client(PING, { http: 5 }), raw: BATCH }, response(5, 200)),
  ],
  'http-content-type': [
    'text/plain',
    pingAs('text/plain'),
    pingAs('Application/JSON; charset=utf-8'),
  ],
  'http-byte-order-mark': ['EF BB BF', overHttp(body(1, '\uFEFF')), overHttp(body(1, '\uFEFF<p>'))],
  'http-session-id': [
    'a space',
    answeredWith({ 'mcp-session-id': 'session 1' }),
    answeredWith({ 'mcp-session-id': '!a.b~' }),
  ],
  'http-misplaced-response': [
    'response to ping',
    onStream({}, pongOnStream),
    onStream({ 'last-event-id': '4' }, pongOnStream),
  ],
  'http-dropped-header': [
    'Mcp-Method was sent',
    refusing({ 'mcp-method': 'ping' }, 'the required Mcp-Method header is absent'),
    refusing({}, 'the required Mcp-Method header is absent'),
    refusing(
      { 'mcp-method': 'other' },
      "mcp-method header does not match the request body's method",
    ),
  ],
  'http-lost-session': [
    'refused with 400',
    losingSession(400, 'Bad Request: No valid session ID provided'),
    losingSession(404, 'Session not found'),
    losingSession(400, '{"error":{"code":-32602,"message":"Invalid session name"}}'),
  ],
  'http-event-id': [
    'same event ID',
    onStream({}, notice('1'), notice('1')),
    onStream({}, notice('1'), notice('2')),
    onStream({ 'last-event-id': '0' }, notice('1'), notice('1')),
  ],
  'http-sticky-cookie': [
    'the cookie AWSALB',
    answeredWith({ ...SESSION, 'set-cookie': 'AWSALB=***' }),
    answeredWith({ 'set-cookie': 'AWSALB=***' }),
    answeredWith({ ...SESSION, 'set-cookie': '__cf_bm=***' }),
  ],
});

const [GET, POST] = ['GET', 'POST'].map((method) => request(method, SESSION));

test.each([
  ['a later POST is accepted', [GET, response(5, 404), POST, response(7, 200)], 1],
  ['that POST is answered first', [GET, POST, response(6, 200), response(5, 400)], 1],
  ['only an earlier POST was accepted', [POST, GET, response(6, 404), response(5, 200)], 0],
  ['the session has ended', [GET, response(5, 404), POST, response(7, 404)], 0],
  ['a new session follows', [GET, response(5, 404), request('POST'), response(7, 200)], 0],
  ['the refusal is 405', [GET, response(5, 405), POST, response(7, 200)], 0],
])('a refused GET counts only while its session lives: %s', (_, events, count) => {
  expect(problemsOf('http-status', overHttp(events))).toHaveLength(count);
});

test('a 202 has no body', () => {
  const events = overHttp(post(5, { method: 'notifications/initialized' }, 202), body(5, 'null'));
  expect(problemsOf('http-status', events)[0].detail).toContain('the body "null"');
});
