import { msg } from '@/lib/i18n/text';
import { toPointer } from '@/lib/json/pointer';
import type { Rule } from '@/lib/problems/rule';
import { isJavaScriptPattern, patternsIn } from '@/lib/schema/patterns';
import { quoted } from '@/lib/text/plain';

export const unportablePattern: Rule = {
  id: 'unportable-pattern',
  severity: 'warning',
  message: msg`A pattern is not a valid JavaScript regular expression`,
  fix: msg`Replace (?P<name>…) with (…), \\A with ^, \\Z with $, and (?i) with classes such as [Aa]. Escape only special characters.`,
  sources: [
    {
      title: 'JSON Schema',
      url: 'https://json-schema.org/draft/2020-12/json-schema-core#name-regular-expressions',
    },
  ],
  watch: (report) => ({
    tool({ input, output }) {
      for (const { pattern, path } of patternsIn([...input, ...output]))
        if (!isJavaScriptPattern(pattern))
          report(
            msg`Validators in JavaScript throw on ${quoted(pattern)}, at ${toPointer(path)}.`,
            { path },
          );
    },
  }),
};
