import { msg } from '@/lib/i18n/text';
import { numberAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { METHOD_NOT_FOUND } from '@/lib/protocol/error-codes';
import { isDeclared, listKindOf, LISTS } from '@/lib/protocol/lists';

export const unservedList: Rule = {
  id: 'unserved-list',
  severity: 'error',
  message: msg`The server declares a list that it does not serve`,
  fix: msg`Handle the method, even if the list is empty, or remove the capability.`,
  sources: [specification('server/tools#capabilities', '2026-07-28')],
  watch: (report, run) => ({
    message({ message, request }) {
      const kind = request && listKindOf(request.method);
      // Templates have no capability of their own.
      if (!kind || kind === 'templates') return;
      const { method, capability } = LISTS[kind];
      if (
        numberAt(message.error, 'code') === METHOD_NOT_FOUND &&
        isDeclared(kind, run.serverCapabilities)
      )
        report(
          msg`The server declares ${capability}, but answered ${method} with "Method not found".`,
          { path: ['error'] },
        );
    },
  }),
};
