import { localize } from '@/lib/i18n/text';

/** Why something failed, in words for the server's author. */
export interface Diagnosis {
  cause: string;
  /** What we saw, verbatim and in order: stderr lines, HTTP statuses. */
  evidence: string[];
  /** The lines of `evidence` that are our own sentences. Only these are translated. */
  ownEvidence?: string[];
  fix: string;
  /** An address that is likely to work instead. */
  suggestedUrl?: string;
}

export class DiagnosedError extends Error {
  constructor(readonly diagnosis: Diagnosis) {
    super(diagnosis.cause);
  }
}

/** Evidence that we put into words ourselves, and that no server wrote. */
export function asOwnEvidence(line: string): Pick<Diagnosis, 'evidence' | 'ownEvidence'> {
  return { evidence: [line], ownEvidence: [line] };
}

export function localizedEvidence({ evidence, ownEvidence }: Diagnosis): string[] {
  return evidence.map((line) => (ownEvidence?.includes(line) ? localize(line) : line));
}

/** A diagnosis is kept in English, and translated for display. */
export function localizedDiagnosis(diagnosis: Diagnosis): Diagnosis {
  return {
    ...diagnosis,
    cause: localize(diagnosis.cause),
    evidence: localizedEvidence(diagnosis),
    fix: localize(diagnosis.fix),
  };
}

/** Prefixes each line of evidence with a bar, so that a server's output cannot pass for ours. */
export function diagnosisText({ cause, evidence, fix }: Diagnosis): string {
  const quoted = evidence.flatMap((text) => text.split('\n')).map((line) => `  | ${line}`);
  return [cause, ...quoted, fix].join('\n');
}
