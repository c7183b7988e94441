import { diagnosisText, type Diagnosis } from '@/lib/diagnosis';
import { MASK } from '@/lib/masking/redact';
import { isDistinctive } from '@/lib/masking/secret-search';
import type { ServerSpec } from '@/lib/target/spec';
import { excerpt, plainText } from '@/lib/text/plain';
import { mainFrames, placeOf } from '@/lib/traceback/exception';
import { exceptionsIn } from '@/lib/traceback/exceptions-in';
import { secretsGivenTo } from '@/proxy/configs/spec-secrets';

const SUMMARY_LENGTH = 2000;
const MIN_SECRET_LENGTH = 6;

/** The exception in a failed start's stderr, with the files and lines of the user's own code. */
export function exceptionLines(stderr: string[]): string[] | undefined {
  const [exception] = exceptionsIn(stderr);
  // Node prints the place of a syntax error above its stack, which has none of the user's frames.
  if (!exception?.frames.some(({ isLibrary }) => !isLibrary)) return undefined;
  const places = mainFrames(exception, true).map((frame) =>
    `  at ${placeOf(frame)}  ${frame.code ?? ''}`.trimEnd(),
  );
  return [excerpt(exception.summary, SUMMARY_LENGTH), ...places];
}

/** A diagnosis as the text of an error. The host gives it to a model, so credentials are masked. */
export function failureText(diagnosis: Diagnosis, spec: ServerSpec): string {
  const evidence = diagnosis.evidence.flatMap((text) => text.split('\n')).map(plainText);
  return secretsGivenTo(spec)
    .filter(({ value }) => value.length >= MIN_SECRET_LENGTH && isDistinctive(value))
    .reduce(
      (text, { value }) => text.replaceAll(value, MASK),
      `mcp-inspect: ${diagnosisText({ ...diagnosis, evidence })}`,
    );
}
