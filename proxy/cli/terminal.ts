import type { Diagnosis } from '@/lib/diagnosis';
import { plainText } from '@/lib/text/plain';

/** Everything for the person at the terminal goes through here, so no server's escape reaches it. */
export function tell(text: string): void {
  process.stderr.write(`${plainText(text)}\n`);
}

export function tellDiagnosis({ cause, evidence, fix }: Diagnosis): void {
  tell([cause, ...evidence.map((line) => `  | ${line}`), fix].join('\n'));
}
