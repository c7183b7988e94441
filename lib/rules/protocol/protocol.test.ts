import { testRules } from '@/tests/support/rule-cases';
import {
  askRoots,
  block,
  exchange,
  legacy,
  list,
  log,
  MODERN,
  modern,
  NOT_FOUND,
  opening,
  ping,
  pong,
  progress,
  withToken,
} from '@/tests/support/rule-events';
import { PROTOCOL_RULES } from '.';

testRules(PROTOCOL_RULES, {
  'message-schema': [
    '/result/content/0/text',
    block({ type: 'text', text: 5 }),
    block({ type: 'text', text: '5' }),
  ],
  'request-from-server': ['roots/list', modern(askRoots), legacy(askRoots)],
  'undeclared-capability': [
    'without declaring logging',
    legacy(log),
    [opening({ capabilities: { logging: {} }, offered: { roots: {} } }), log, askRoots],
  ],
  'unserved-list': [
    'tools/list',
    legacy(exchange('tools/list', {}, NOT_FOUND)),
    legacy(exchange('prompts/list', {}, NOT_FOUND)),
  ],
  'unserved-capability': [
    'tools/call',
    legacy(exchange('tools/call', { name: 'go' }, NOT_FOUND)),
    legacy(exchange('prompts/get', { name: 'go' }, NOT_FOUND)),
  ],
  'refused-ping': [
    'Method not found',
    legacy(exchange('ping', {}, NOT_FOUND)),
    modern(exchange('ping', {}, NOT_FOUND)),
  ],
  'early-request': [
    'tools/list',
    list(),
    [ping],
    legacy(list()),
    exchange('tools/list', MODERN, NOT_FOUND),
  ],
  'progress-backwards': [
    'from 2 to 1',
    legacy(withToken, progress(2), progress(1)),
    legacy(withToken, progress(1), progress(2)),
  ],
  'stray-progress': [
    'had been answered',
    legacy(withToken, pong, progress(1)),
    legacy(withToken, progress(1), pong),
  ],
});
