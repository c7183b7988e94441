import type { Check } from '@/lib/checks/check';
import { SKIPPED } from '@/lib/checks/report';
import { namesUsedBy, withKeptValues } from '@/lib/checks/use';
import type { Diagnosis } from '@/lib/diagnosis';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { Json } from '@/lib/json/value';
import { didYouMean } from '@/lib/text/near-match';
import { quoted } from '@/lib/text/plain';
import type { Driver } from '@/proxy/driver/driver';
import { runCheck, type Attempt } from './run-check';

/** Runs checks one after another, and hands the values that one keeps to the later ones. */
export class CheckSequence {
  private readonly values = new Map<string, Json>();
  /** By the name of a value, the name of the latest check that was to keep it. */
  private readonly keepers = new Map<string, string>();

  constructor(private readonly driver: Driver) {}

  async run(check: Check): Promise<Attempt> {
    const attempt = await this.attempt(check);
    for (const name of Object.keys(check.keep ?? {})) {
      this.keepers.set(name, check.name);
      // After a failure, an older value of the same name must not stand in for the missing one.
      const value = attempt.verdict.status === 'passed' ? attempt.kept?.get(name) : undefined;
      if (value === undefined) this.values.delete(name);
      else this.values.set(name, value);
    }
    return attempt;
  }

  private async attempt(check: Check): Promise<Attempt> {
    const missing = namesUsedBy(check).find((name) => !this.values.has(name));
    if (missing !== undefined) return this.without(missing);
    let filled: Check;
    try {
      filled = withKeptValues(check, this.values);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return failed({
        cause: msg`A kept value could not be used.`,
        evidence: [],
        fix: error.message,
      });
    }
    return runCheck(this.driver, filled);
  }

  private without(name: string): Attempt {
    const keeper = this.keepers.get(name);
    if (keeper !== undefined) {
      const detail = msg`Needs ${quoted(name)} from the check ${quoted(keeper)}, which did not pass.`;
      return { verdict: { ...SKIPPED, detail } };
    }
    return failed({
      cause: msg`No earlier check keeps ${quoted(name)}.`,
      evidence: [],
      fix:
        msg`Add that name to the "keep" of a check above this one.` +
        didYouMean(name, this.keepers.keys()),
    });
  }
}

function failed(diagnosis: Diagnosis): Attempt {
  return { verdict: { ...SKIPPED, status: 'failed', diagnosis } };
}
