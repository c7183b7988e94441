import { once } from 'node:events';
import { asOwnEvidence, type Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import { kindOf, messagesIn } from '@/lib/protocol/message';
import { INITIALIZE } from '@/proxy/http/local-endpoint';
import { textOf } from '@/proxy/io/read-if-present';
import { entryFileOf } from '@/proxy/launch/entry-file';
import { importedNames, PYTHON_SDKS } from '@/proxy/launch/python-project';
import { ServerProcess } from '@/proxy/process/server-process';
import type { Launch } from '@/proxy/process/spawn-server';

const READS_INPUT = /\bstdin\b|\binput\(/;
const FLUSHES_OUTPUT = /^(?!.*stderr)[^#\n]*(?:\.flush\(|\bflush\s*=\s*True)/m;

/**
 * If a Python file implements the protocol without an SDK and never flushes, starts a second,
 * unbuffered copy. Resolves with a diagnosis if that copy answers.
 */
export async function diagnoseUnflushed(
  launch: Launch,
  signal: AbortSignal,
): Promise<Diagnosis | undefined> {
  const file = entryFileOf(launch, /\.py$/i);
  if (!file || launch.env.PYTHONUNBUFFERED || launch.args.includes('-u')) return undefined;
  const source = textOf(file);
  const usesSdk = importedNames(source).some((name) => PYTHON_SDKS.includes(name));
  if (usesSdk || !READS_INPUT.test(source) || FLUSHES_OUTPUT.test(source)) return undefined;
  if (signal.aborted || !(await answersUnbuffered(launch, signal))) return undefined;
  return {
    cause: msg`The server does not flush stdout, so its answers stay in its buffer and no host gets them.`,
    ...asOwnEvidence(
      msg`It did not answer initialize. A second copy, with PYTHONUNBUFFERED=1, did.`,
    ),
    fix: msg`Flush after each message: add flush=True to print(…), or call sys.stdout.flush() after sys.stdout.write(…).`,
  };
}

async function answersUnbuffered(launch: Launch, signal: AbortSignal): Promise<boolean> {
  const answered = new AbortController();
  const read = (line: Buffer): void => {
    if (messagesIn(line.toString()).some((message) => kindOf(message) === 'response'))
      answered.abort();
  };
  const copy = new ServerProcess(
    { ...launch, env: { ...launch.env, PYTHONUNBUFFERED: '1' } },
    {
      onLine(stream, line) {
        if (stream === 'stdout') read(line);
      },
      onUnendedLine: read,
      onOverlongLine: () => undefined,
    },
  );
  copy.writeLine(INITIALIZE);
  await Promise.race([once(answered.signal, 'abort'), once(signal, 'abort'), copy.ended]);
  const hasAnswered = answered.signal.aborted;
  await copy.stop({ readsInput: false });
  return hasAnswered;
}
