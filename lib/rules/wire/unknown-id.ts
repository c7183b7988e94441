import { msg } from '@/lib/i18n/text';
import { numberAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { METHOD_NOT_FOUND } from '@/lib/protocol/error-codes';
import { isErrorResponse } from '@/lib/protocol/message';
import { excerpt } from '@/lib/text/plain';

export const unknownId: Rule = {
  id: 'unknown-id',
  severity: 'error',
  message: msg`A response does not match any request`,
  fix: msg`Give each response the id of its request.`,
  sources: [specification('basic/index#responses')],
  watch: (report, run) => ({
    message({ event, message, id, kind, request, isRepeat }) {
      if (kind !== 'response' || request || isRepeat) return;
      const isAnonymous = message.id === undefined || message.id === null;
      // "Method not found" with no id cannot be for a request: a server that read a request's
      // method also read its id. So it is for a notification, even if a request was sent since.
      const wasRead = numberAt(message, 'error', 'code') === METHOD_NOT_FOUND;
      const followsNotification =
        run.lastSent === 'notification' ||
        (run.lastSent === 'request' && run.hasNotified && wasRead);
      if (isErrorResponse(message)) {
        // An HTTP error or a missing id is a valid way to refuse an unreadable message or a non-request.
        if ((run.http.get(event.http)?.status ?? 0) >= 400) return;
        if (isAnonymous && (!followsNotification || event.from === 'client')) return;
      }
      if (isAnonymous && followsNotification)
        report(msg`The response seems to answer a notification.`, {
          fix: msg`Do not respond to a message that has no id, not even with an error.`,
        });
      else
        report(msg`No request has the id ${excerpt(id || 'null', 60)}.`, {
          path: ['id'],
        });
    },
  }),
};
