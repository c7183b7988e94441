import { msg } from '@/lib/i18n/text';
import { logToStderr, LOG_TO_STDERR } from '@/lib/problems/advice';
import { specification, type Rule } from '@/lib/problems/rule';
import { quoted } from '@/lib/text/plain';
import { HeaderFraming } from './header-framing';

const KNOWN_PRINTERS: [line: RegExp, fix: string][] = [
  [
    /^> \S/,
    msg`This is npm's banner. Start the server directly with node, or with npm run --silent.`,
  ],
  [/^\[dotenv|^◇ inject/, msg`This is dotenv. Load it with config({ quiet: true }).`],
  [
    /^\s*(?:[{}[\]],?\s*$|"[^"]*": )/,
    msg`If this is a message, write it on one line, with no indentation. If it is a log, send it to stderr.`,
  ],
];

export const strayStdout: Rule = {
  id: 'stray-stdout',
  severity: 'error',
  message: msg`A line on stdout is not JSON-RPC`,
  fix: LOG_TO_STDERR,
  sources: [specification('basic/transports#stdio')],
  watch(report, run) {
    const framing = new HeaderFraming();
    return {
      strayLine({ raw, corrupted }) {
        if (framing.covers('server', raw, Boolean(run.version)) || corrupted) return;
        const fix = KNOWN_PRINTERS.find(([line]) => line.test(raw.slice(0, 200)))?.[1];
        report(
          raw.trim()
            ? msg`The server printed ${quoted(raw)}.`
            : msg`The server printed an empty line.`,
          { fix: fix ?? logToStderr(run.language) },
        );
      },
    };
  },
};
