import { specification, type Rule } from '@/lib/problems/rule';
import { quoted } from '@/lib/text/plain';

export const toolName: Rule = {
  id: 'tool-name',
  severity: 'warning',
  message: "A tool's name is outside what the specification advises",
  fix: 'Use 1 to 128 of A-Z, a-z, 0-9, _ and -. A name in any language can go in "title".',
  sources: [specification('server/tools#tool-names')],
  watch: (report) => ({
    tool({ name, definition }) {
      const odd = /[^\w.-]/u.exec(name)?.[0];
      if (odd) report(`It has ${quoted(odd)}.`, { path: ['name'] });
      else if (typeof definition.name === 'string' && (name === '' || name.length > 128))
        report(`It has ${name.length} characters.`, { path: ['name'] });
    },
  }),
};
