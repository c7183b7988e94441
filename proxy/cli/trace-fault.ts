import { localize, t } from '@/lib/i18n/text';
import type { Trace } from '@/proxy/store/trace';
import { EXIT } from './exit-codes';
import { tell } from './terminal';

/** Says if a closed trace is incomplete. If the user asked for the file, the command then fails. */
export function reportTraceFault({ fault }: Trace, { isNamed }: { isNamed: boolean }): void {
  if (!fault) return;
  const message = `${localize(fault.cause)} ${fault.evidence.join(' ')}`;
  tell(isNamed ? t`error: ${message}` : message);
  if (isNamed) process.exitCode = EXIT.error;
}
