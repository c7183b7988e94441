import { toPointer } from '@/lib/json/pointer';
import { stringAt } from '@/lib/json/value';
import type { Rule } from '@/lib/problems/rule';
import { quoted } from '@/lib/text/plain';

export const unportablePattern: Rule = {
  id: 'unportable-pattern',
  severity: 'warning',
  message: 'A pattern is no JavaScript regular expression',
  fix: "Leave out Python's (?P<name>…), (?i), \\A and \\Z, and escape only what is special.",
  sources: [
    {
      title: 'JSON Schema',
      url: 'https://json-schema.org/draft/2020-12/json-schema-core#name-regular-expressions',
    },
  ],
  watch: (report) => ({
    tool({ input, output }) {
      for (const { schema, path } of [...input, ...output]) {
        const pattern = stringAt(schema, 'pattern');
        try {
          if (pattern !== undefined) new RegExp(pattern, 'u');
        } catch {
          const place = [...path, 'pattern'];
          report(
            `Validators in JavaScript throw on ${quoted(pattern ?? '')}, at ${toPointer(place)}.`,
            { path: place },
          );
        }
      }
    },
  }),
};
