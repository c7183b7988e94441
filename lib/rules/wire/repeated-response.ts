import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { excerpt } from '@/lib/text/plain';

export const repeatedResponse: Rule = {
  id: 'repeated-response',
  severity: 'error',
  message: msg`A request was answered twice`,
  fix: msg`Send one response for each request. Look for a handler that continues after it has answered.`,
  sources: [specification('basic/index#responses')],
  watch: (report) => ({
    message({ id, isRepeat }) {
      if (isRepeat) report(msg`The id ${excerpt(id, 60)} was already answered.`, { path: ['id'] });
    },
  }),
};
