import type { Diagnosis } from '@/lib/diagnosis';
import { plainText } from '@/lib/text/plain';
import { maskUrl } from '@/lib/trace/redact';

/** Everything for the person at the terminal goes through here, so no server's escape reaches it. */
export function tell(text: string): void {
  process.stderr.write(`${plainText(text)}\n`);
}

export function tellDiagnosis({ cause, evidence, fix, suggestedUrl }: Diagnosis): void {
  const suggestion = suggestedUrl ? [`Try ${maskUrl(suggestedUrl)}`] : [];
  tell([cause, ...evidence.map((line) => `  | ${line}`), fix, ...suggestion].join('\n'));
}
