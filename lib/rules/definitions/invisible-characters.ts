import { msg } from '@/lib/i18n/text';
import { at, stringAt, type Json, type JsonPath } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { codePointOf, LEGITIMATE_USES } from '@/lib/text/invisible';
import { quoted } from '@/lib/text/plain';

const INVISIBLE =
  /[^\P{Cc}\t\n\r]|[\u200B-\u200F\u202A-\u202E\u2060-\u2069\uFEFF\u{E0000}-\u{E007F}]/u;

export const invisibleCharacters: Rule = {
  id: 'invisible-characters',
  severity: 'warning',
  message: msg`A description has invisible characters`,
  fix: msg`Delete these characters. A model reads them, but the user who approves the tool cannot see them.`,
  sources: [specification('server/tools#security-considerations')],
  watch(report) {
    const check = (holder: Json, path: JsonPath): void => {
      const description = stringAt(holder, 'description') ?? '';
      const found =
        INVISIBLE.test(description) && INVISIBLE.exec(description.replace(LEGITIMATE_USES, ''));
      if (!found) return;
      const before = found.input.slice(Math.max(0, found.index - 20), found.index);
      const character = codePointOf(found[0]);
      report(
        before
          ? msg`${character} appears after ${quoted(before)}.`
          : msg`${character} appears at the start.`,
        { path: [...path, 'description'] },
      );
    };
    return {
      item({ kind, definition }) {
        if (kind === 'skills') check(at(definition, 'frontmatter') ?? null, ['frontmatter']);
        else check(definition, []);
      },
      tool({ input }) {
        for (const { schema, path } of input) check(schema, path);
      },
    };
  },
};
