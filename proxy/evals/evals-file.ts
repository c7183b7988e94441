import { EVALS_FILE, type EvalCase } from '@/lib/evals/eval';
import { EVALS_FORMAT } from '@/lib/evals/read';
import { ListFile } from '@/proxy/checks/list-file';

export class EvalsFile extends ListFile<EvalCase> {
  constructor(path = EVALS_FILE) {
    super(EVALS_FORMAT, path);
  }
}
