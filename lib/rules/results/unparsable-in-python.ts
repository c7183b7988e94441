import { msg } from '@/lib/i18n/text';
import { isDeeperThan } from '@/lib/json/value';
import { clientsRefuse, PYTHON_SDK, pythonClients } from '@/lib/problems/clients';
import type { Rule } from '@/lib/problems/rule';
import { isModern } from '@/lib/protocol/versions';

/** The limit of pydantic's JSON parser. */
const MAX_DEPTH = 201;
/** An escaped backslash, a whole surrogate pair, or half of one. */
const ESCAPES = /\\\\|\\ud[89ab][\da-f]{2}\\ud[c-f][\da-f]{2}|(\\ud[89a-f][\da-f]{2})/gi;

export const unparsableInPython: Rule = {
  id: 'unparsable-in-python',
  severity: 'warning',
  message: msg`The Python clients cannot parse a message`,
  fix: msg`Text was probably cut inside an emoji. In JavaScript, call .toWellFormed() on the text after you cut it.`,
  sources: [PYTHON_SDK],
  watch(report, run) {
    const refusal = (): string => clientsRefuse(pythonClients(isModern(run.version)), 'message');
    return {
      message({ event: { from, raw }, message }) {
        if (from !== 'server') return;
        const half = loneSurrogate(raw);
        if (half)
          report(msg`The message has ${half}, which is half of a surrogate pair. ${refusal()}`);
        if (raw.length > 2 * MAX_DEPTH && isDeeperThan(message, MAX_DEPTH))
          report(msg`The message is nested more than 200 levels deep. ${refusal()}`, {
            fix: msg`Return data with less nesting.`,
          });
      },
    };
  },
};

function loneSurrogate(raw: string): string | undefined {
  if (!/\\ud/i.test(raw)) return undefined;
  for (const [, half] of raw.matchAll(ESCAPES)) if (half) return half;
  return undefined;
}
