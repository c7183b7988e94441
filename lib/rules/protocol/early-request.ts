import { msg } from '@/lib/i18n/text';
import { at, stringAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { ENVELOPE } from '@/lib/protocol/envelope';
import { isModern } from '@/lib/protocol/versions';
import { quoted } from '@/lib/text/plain';

const ALWAYS_ALLOWED = ['initialize', 'ping', 'server/discover'];

export const earlyRequest: Rule = {
  id: 'early-request',
  severity: 'warning',
  message: msg`A request came before initialization was complete`,
  fix: msg`Before sending requests, a client should wait for the result of initialize, and a server should wait for notifications/initialized.`,
  sources: [specification('basic/lifecycle#initialization')],
  watch(report, run) {
    let isInitialized = false;
    return {
      message({ event: { from }, message, kind }) {
        const method = stringAt(message.method) ?? '';
        if (method === 'notifications/initialized') isInitialized = true;
        if (kind !== 'request' || ALWAYS_ALLOWED.includes(method)) return;
        if (isModern(run.version) || at(message.params, '_meta', ENVELOPE.version)) return;
        if (from === 'client' ? !run.version : !isInitialized)
          report(
            from === 'client'
              ? msg`The client sent ${quoted(method)} too early.`
              : msg`The server sent ${quoted(method)} too early.`,
            { path: ['method'] },
          );
      },
    };
  },
};
