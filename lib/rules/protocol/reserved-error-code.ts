import { msg } from '@/lib/i18n/text';
import { arrayAt, numberAt, objectAt, type Json } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { RESOURCE_NOT_FOUND, UNSUPPORTED_VERSION } from '@/lib/protocol/error-codes';
import { isModern } from '@/lib/protocol/versions';

const RESERVED = { from: -32099, to: -32023 };
const RETIRED = new Map([
  [RESOURCE_NOT_FOUND, msg`For a resource that does not exist, use -32602.`],
  [
    -32042,
    msg`Return a result whose resultType is "input_required", with the URL elicitation in its inputRequests.`,
  ],
]);
const NEEDS_DATA = new Map<
  number,
  [meaning: string, key: string, read: (error: Json, ...path: string[]) => unknown]
>([
  [-32021, [msg`a missing client capability`, 'requiredCapabilities', objectAt]],
  [UNSUPPORTED_VERSION, [msg`an unsupported protocol version`, 'supported', arrayAt]],
]);

export const reservedErrorCode: Rule = {
  id: 'reserved-error-code',
  severity: 'error',
  message: msg`An error code is used in a way that protocol version 2026-07-28 does not allow`,
  fix: msg`Use a standard code, such as -32602 or -32603, or one outside -32768 to -32000.`,
  sources: [specification('basic/index#error-codes', '2026-07-28')],
  watch: (report, run) => ({
    message({ message: { error = null } }) {
      const code = numberAt(error, 'code');
      if (code === undefined || !isModern(run.version)) return;
      const path = ['error', 'code'];
      const [meaning, key = '', read] = NEEDS_DATA.get(code) ?? [];
      if (RETIRED.has(code))
        report(msg`${code} belongs to earlier protocol versions.`, {
          path,
          fix: RETIRED.get(code),
        });
      else if (code >= RESERVED.from && code <= RESERVED.to)
        report(msg`${code} is reserved for the specification.`, { path });
      else if (meaning && !read?.(error, 'data', key))
        report(msg`${code} means ${meaning}, but the error has no data.${key}.`, {
          path,
          fix: msg`If that is what happened, add data.${key}. Otherwise use -32602 or -32603.`,
        });
    },
  }),
};
