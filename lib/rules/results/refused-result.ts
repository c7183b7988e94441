import { msg } from '@/lib/i18n/text';
import { TYPESCRIPT_SDK } from '@/lib/problems/clients';
import type { Rule } from '@/lib/problems/rule';
import { joinedByAnd } from '@/lib/text/conjunctions';
import { excerpt } from '@/lib/text/plain';

const IN_ERROR = msg`Leave structuredContent out of a result with isError, and put the reason in content.`;
const KNOWN_REASONS: [reason: RegExp, fix: string][] = [
  [
    /multiple of/,
    msg`Remove "multipleOf" from the schema. Validators divide in floating point, where 0.07 is not a multiple of 0.01.`,
  ],
  [
    /call stack/,
    msg`Look for a $ref that leads back to itself without passing through a property or an item.`,
  ],
  [/match format/, msg`Change the value, or remove "format" from the schema.`],
  [
    /boolean schema is false/,
    msg`If this is a tuple, replace "items": false with "maxItems". That client reads each schema as draft-07, which has no prefixItems.`,
  ],
];

export const refusedResult: Rule = {
  id: 'refused-result',
  severity: 'warning',
  message: msg`An official client's validator refuses a result`,
  fix: msg`Change the value, or simplify that part of the outputSchema.`,
  sources: [TYPESCRIPT_SDK],
  watch: (report) => ({
    toolResult({ result, refusals }) {
      for (const { clients, reason } of refusals)
        report(
          msg`Clients on ${joinedByAnd(clients)} refuse the result: ${excerpt(reason, 200)}.`,
          {
            path: ['structuredContent'],
            fix:
              result.isError === true
                ? IN_ERROR
                : KNOWN_REASONS.find(([known]) => known.test(reason))?.[1],
          },
        );
    },
  }),
};
