import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { quoted } from '@/lib/text/plain';

const IN_PYTHON = msg`Set PYTHONUTF8=1, or add "import sys" and call sys.stdout.reconfigure(encoding="utf-8"). On Windows, Python writes to a pipe in the local code page, such as GBK.`;

export const notUtf8: Rule = {
  id: 'not-utf8',
  severity: 'error',
  message: msg`A message is not UTF-8`,
  fix: msg`Encode each message as UTF-8, whatever the code page of the system.`,
  sources: [specification('basic/transports')],
  watch: (report, run) => ({
    text({ event: { kind, raw, rawBase64 } }) {
      const isProtocol = kind === 'frame' || (kind === 'stdout' && !run.overHttp);
      if (!isProtocol || rawBase64 === undefined) return;
      const near = raw.slice(Math.max(0, raw.indexOf('\uFFFD') - 15));
      report(msg`The message has bytes of another encoding, in ${quoted(near, 40)}.`, {
        fix: run.language === 'python' ? IN_PYTHON : undefined,
      });
    },
  }),
};
