import { msg } from '@/lib/i18n/text';
import { at } from '@/lib/json/value';
import type { Rule } from '@/lib/problems/rule';
import { quoted } from '@/lib/text/plain';
import { APPS_SDK, LIFECYCLE } from './sources';

const ALLOWED = ['ui/initialize', 'initialize', 'ping'];

export const viewEarlyRequest: Rule = {
  id: 'view-early-request',
  severity: 'warning',
  message: msg`A view sends a request before its handshake has ended`,
  fix: msg`Await app.connect() first, or send the request from app.ontoolresult. Without the SDK, send it after ui/notifications/initialized.`,
  sources: [LIFECYCLE, APPS_SDK],
  watch: (report) => ({
    viewMessage({ view, message, method }) {
      if (view.isInitialized || method === undefined || ALLOWED.includes(method)) return;
      if (at(message, 'id') !== undefined && at(message, 'jsonrpc') === '2.0')
        report(msg`It sent ${quoted(method)} too early. A host need not answer that.`);
    },
  }),
};
