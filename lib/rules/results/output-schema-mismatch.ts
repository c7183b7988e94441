import { msg } from '@/lib/i18n/text';
import { toPointer } from '@/lib/json/pointer';
import { stringAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';

const ADD_TIME_ZONE = msg`Add the time zone, or the TypeScript clients reject this call. For a datetime in Python, add .astimezone(). For a Date in JavaScript, use .toISOString().`;

export const outputSchemaMismatch: Rule = {
  id: 'output-schema-mismatch',
  severity: 'error',
  message: msg`The result does not match this tool's outputSchema`,
  fix: msg`Change what the server returns, or its schema. Clients that validate results reject this call.`,
  sources: [specification('server/tools#output-schema')],
  watch: (report) => ({
    toolResult({ faults, result }) {
      if (!Array.isArray(faults)) return;
      for (const { path, message } of faults)
        report(
          path.length > 0 ? `${toPointer(path)} ${message}.` : msg`structuredContent ${message}.`,
          {
            path: ['structuredContent', ...path],
            fix: lacksTimeZone(message, stringAt(result, 'structuredContent', ...path))
              ? ADD_TIME_ZONE
              : undefined,
          },
        );
    },
  }),
};

function lacksTimeZone(message: string, value = ''): boolean {
  return message.includes('format date-time') && /^[\d-]{10}[T ][\d:.]+$/.test(value);
}
