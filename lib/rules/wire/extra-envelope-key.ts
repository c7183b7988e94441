import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { unknownKeysOf } from '@/lib/protocol/message';
import { quoted } from '@/lib/text/plain';

export const extraEnvelopeKey: Rule = {
  id: 'extra-envelope-key',
  severity: 'warning',
  message: msg`A message has a key that JSON-RPC does not define`,
  fix: msg`Move the key into _meta, inside params or result. The TypeScript SDK drops a message with an unknown key.`,
  sources: [specification('basic/index#messages')],
  watch: (report) => ({
    message({ message }) {
      for (const key of unknownKeysOf(message))
        report(msg`The message has ${quoted(key)} at its top level.`, { path: [key] });
    },
  }),
};
