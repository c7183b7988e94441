import { InputError } from '@/lib/errors';
import { EVALS_FILE, type EvalCase, type PlacedEval } from '@/lib/evals/eval';
import { EVALS_FORMAT } from '@/lib/evals/read';
import { msg } from '@/lib/i18n/text';
import { ListFile } from '@/proxy/checks/list-file';

const EXAMPLE =
  '{"version":1,"evals":[{"name":"adds","prompt":"What is 1 plus 2?","expect":{"calls":[{"tool":"add","arguments":{"a":1,"b":2}}]}}]}';

export class EvalsFile extends ListFile<EvalCase> {
  constructor(path = EVALS_FILE) {
    super(EVALS_FORMAT, path);
  }

  /** For a command or a fixture, where running nothing must not look like passing. */
  casesToRun(): PlacedEval[] {
    const cases = this.exists ? this.read() : [];
    if (cases.length > 0) return cases;
    const fault = this.exists ? msg`${this.path} has no evals.` : msg`${this.path} does not exist.`;
    const fix = msg`Press Save as eval in the page's Chat, or write a file like this:`;
    throw new InputError(`${fault} ${fix}\n${EXAMPLE}`);
  }
}
