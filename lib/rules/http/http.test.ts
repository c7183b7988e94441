import { testRules } from '@/tests/support/rule-cases';
import { overHttp, pingAs, post } from '@/tests/support/rule-events';
import { HTTP_RULES } from '.';

testRules(HTTP_RULES, {
  'http-status': [
    '200, not 202',
    overHttp(post(5, { method: 'notifications/initialized' }, 200)),
    overHttp(post(5, { method: 'notifications/initialized' }, 202)),
  ],
  'http-content-type': [
    'text/plain',
    pingAs('text/plain'),
    pingAs('Application/JSON; charset=utf-8'),
  ],
});
