/** Why something failed, in words for the server's author. */
export interface Diagnosis {
  cause: string;
  /** What we saw, verbatim and in order: stderr lines, HTTP statuses. */
  evidence: string[];
  fix: string;
  /** An address that is likely to work instead. */
  suggestedUrl?: string;
}

export class DiagnosedError extends Error {
  constructor(readonly diagnosis: Diagnosis) {
    super(diagnosis.cause);
  }
}

/** Each line of evidence stands behind a bar, so that none can pose as a line of ours. */
export function diagnosisText({ cause, evidence, fix }: Diagnosis): string {
  const quoted = evidence.flatMap((text) => text.split('\n')).map((line) => `  | ${line}`);
  return [cause, ...quoted, fix].join('\n');
}
