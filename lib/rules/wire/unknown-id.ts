import { numberAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { METHOD_NOT_FOUND } from '@/lib/protocol/error-codes';
import { idOf, isErrorResponse } from '@/lib/protocol/message';
import { excerpt } from '@/lib/text/plain';

export const unknownId: Rule = {
  id: 'unknown-id',
  severity: 'error',
  message: 'A response answers no request',
  fix: 'Give each response the id of its request.',
  sources: [specification('basic/index#responses')],
  watch: (report, run) => ({
    message({ event, message, kind, request, isRepeat }) {
      if (kind !== 'response' || request || isRepeat) return;
      const isAnonymous = message.id === undefined || message.id === null;
      // A request may have followed at once, but a server that has read its method has read its id too.
      const wasRead = numberAt(message, 'error', 'code') === METHOD_NOT_FOUND;
      const followsNotification =
        run.lastSent === 'notification' ||
        (run.lastSent === 'request' && run.hasNotified && wasRead);
      if (isErrorResponse(message)) {
        // Both are ways to refuse what could not be read, or was no request.
        if ((run.http.get(event.http)?.status ?? 0) >= 400) return;
        if (isAnonymous && (!followsNotification || event.from === 'client')) return;
      }
      if (isAnonymous && followsNotification)
        report('It seems to answer a notification.', {
          fix: 'Send nothing in answer to a message that has no id, not even an error.',
        });
      else
        report(`No request has the id ${excerpt(idOf(message) || 'null', 60)}.`, { path: ['id'] });
    },
  }),
};
