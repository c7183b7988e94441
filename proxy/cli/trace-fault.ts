import type { Trace } from '@/proxy/store/trace';
import { EXIT } from './exit-codes';
import { tell } from './terminal';

/** Says if a closed trace is incomplete. If the user asked for the file, the command then fails. */
export function reportTraceFault({ fault }: Trace, { isNamed }: { isNamed: boolean }): void {
  if (!fault) return;
  tell(`${isNamed ? 'error: ' : ''}${fault.cause} ${fault.evidence.join(' ')}`);
  if (isNamed) process.exitCode = EXIT.error;
}
