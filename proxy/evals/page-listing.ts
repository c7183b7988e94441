import { resolve } from 'node:path';
import type { EvalsListing } from '@/lib/bridge/eval-contract';
import { asJson } from '@/lib/checks/list-format';
import { InputError } from '@/lib/errors';
import { turnsOf } from '@/lib/evals/eval';
import { stringifyJson } from '@/lib/json/text';
import type { EvalsFile } from './evals-file';

/** Null if the file still has the revision `known`. An invalid file gives a `fault`. */
export function listingOf(file: EvalsFile, known: string | undefined): EvalsListing | null {
  const path = resolve(file.path);
  try {
    if (file.hasRevision(known)) return null;
    const { items, revision } = file.identified();
    const cases = items.map(({ id, item }) => ({
      id,
      name: item.name,
      about: turnsOf(item).at(-1)?.prompt ?? '',
      text: stringifyJson(asJson(item), 2),
    }));
    return { path, revision, cases };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { path, cases: [], fault: error.message };
  }
}
