import type { CaseResult, RunVerdict, Tally, Tokens } from './report';

/** The normal quantile of a 95% interval. */
const Z = 1.959964;

export function tallyOf(runs: readonly RunVerdict[], planned: number): Tally {
  const count = (wanted: RunVerdict['status']): number =>
    runs.filter(({ status }) => status === wanted).length;
  const [passed, failed] = [count('passed'), count('failed')];
  return {
    passed,
    failed,
    errors: count('error'),
    skipped: planned - runs.length,
    interval: wilsonInterval(passed, passed + failed),
    tokens: sumOfTokens(runs.map(({ tokens }) => tokens)),
    ms: runs.reduce((sum, { ms }) => sum + ms, 0),
  };
}

/** The rate is a share of the planned runs, so neither an error nor a skipped run helps to reach it. */
export function caseResultOf(runs: RunVerdict[], planned: number, passRate: number): CaseResult {
  const tally = tallyOf(runs, planned);
  const reaches = (passes: number): boolean => passes / planned >= passRate;
  let status: CaseResult['status'] = 'error';
  if (runs.length === 0) status = 'skipped';
  else if (reaches(tally.passed)) status = 'passed';
  else if (!reaches(planned - tally.failed)) status = 'failed';
  return { status, ...tally, runs };
}

/** A part that lacks a count is left out, so that an unknown count is never shown as 0. */
export function sumOfTokens(parts: readonly (Partial<Tokens> | undefined)[]): Tokens | undefined {
  const known = parts.filter(
    (part): part is Tokens => part?.input !== undefined && part.output !== undefined,
  );
  const sum = (key: keyof Tokens): number => known.reduce((total, part) => total + part[key], 0);
  return known.length > 0 ? { input: sum('input'), output: sum('output') } : undefined;
}

function wilsonInterval(passes: number, trials: number): Tally['interval'] {
  if (trials === 0) return undefined;
  const centre = passes + Z ** 2 / 2;
  const spread = Z * Math.sqrt((passes * (trials - passes)) / trials + Z ** 2 / 4);
  const share = (count: number): number => Math.abs(Number((count / (trials + Z ** 2)).toFixed(4)));
  return [share(centre - spread), share(centre + spread)];
}
