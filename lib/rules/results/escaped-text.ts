import { msg } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import type { Rule } from '@/lib/problems/rule';
import { blocksIn } from '@/lib/protocol/content';

const EXAMINED_LENGTH = 10_000;
/** Matches JSON, alone or after some words, but not source code that only contains an escape. */
const JSON_TEXT = /^\s*(?:"|\[\s*["[{])|\{\s*"[^"\n]{0,200}": /;
const ESCAPE = /(?<!\\)\\u([\da-f]{4})/gi;

export const escapedText: Rule = {
  id: 'escaped-text',
  severity: 'hint',
  message: msg`A result's text has \\u escapes instead of letters`,
  fix: msg`Write the characters themselves. In Python, call json.dumps(…, ensure_ascii=False).`,
  sources: [{ title: 'Python', url: 'https://docs.python.org/3/library/json.html#json.dumps' }],
  watch: (report) => ({
    toolResult({ result }) {
      const escaped = blocksIn(result).find(({ block }) =>
        hasEscapedLetters(stringAt(block, 'text')?.slice(0, EXAMINED_LENGTH) ?? ''),
      );
      // The detail quotes nothing, so that all calls of a tool are counted as one problem.
      if (escaped)
        report(msg`A model gets each escaped letter as six characters, which cost more tokens.`, {
          path: [...escaped.path, 'text'],
        });
    },
  }),
};

function hasEscapedLetters(text: string): boolean {
  if (!text.includes('\\u') || !JSON_TEXT.test(text)) return false;
  for (const [, digits = ''] of text.matchAll(ESCAPE))
    if (/[^\P{L}\p{ASCII}]/u.test(String.fromCharCode(parseInt(digits, 16)))) return true;
  return false;
}
