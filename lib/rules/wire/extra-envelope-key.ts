import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { quoted } from '@/lib/text/plain';

const KEYS = new Set(['jsonrpc', 'id', 'method', 'params', 'result', 'error']);

export const extraEnvelopeKey: Rule = {
  id: 'extra-envelope-key',
  severity: 'warning',
  message: msg`A message has a key that JSON-RPC does not define`,
  fix: msg`Move the key into _meta, inside params or result. The TypeScript SDK drops a message with an unknown key.`,
  sources: [specification('basic/index#messages')],
  watch: (report) => ({
    message({ message }) {
      for (const key of Object.keys(message))
        if (!KEYS.has(key))
          report(msg`The message has ${quoted(key)} at its top level.`, { path: [key] });
    },
  }),
};
