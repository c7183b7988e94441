import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { quoted } from '@/lib/text/plain';

const KNOWN_MISTAKES: [start: RegExp, fix: string][] = [
  [/^data:/, msg`Send only what follows the comma: a data: URL is not base64.`],
  [
    /^b['"]/,
    msg`This is str() of Python bytes. Add "import base64", and write base64.b64encode(data).decode().`,
  ],
];

export const badBase64: Rule = {
  id: 'bad-base64',
  severity: 'error',
  message: msg`Binary content is not base64`,
  fix: msg`Encode the bytes as standard base64, not base64url. A path or a URL goes in a resource_link.`,
  sources: [specification('server/resources#binary-content')],
  watch: (report) => ({
    binary({ key, data }) {
      try {
        atob(data);
      } catch {
        report(msg`"${key}" begins with ${quoted(data, 40)}.`, {
          path: [key],
          fix: KNOWN_MISTAKES.find(([start]) => start.test(data))?.[1],
        });
      }
    },
  }),
};
