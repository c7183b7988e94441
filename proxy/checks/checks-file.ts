import { resolve } from 'node:path';
import type { ChecksListing } from '@/lib/bridge/state';
import { CHECKS_FILE, type Check, type PlacedCheck } from '@/lib/checks/check';
import { asJson } from '@/lib/checks/list-format';
import { CHECKS_FORMAT } from '@/lib/checks/read';
import { InputError } from '@/lib/errors';
import { stringifyJson } from '@/lib/json/text';
import { itemAskedFor } from '@/lib/protocol/lists';
import { ListFile } from './list-file';

/** A project's checks. */
export class ChecksFile {
  private readonly file: ListFile<Check>;

  constructor(readonly path = CHECKS_FILE) {
    this.file = new ListFile(CHECKS_FORMAT, path);
  }

  get exists(): boolean {
    return this.file.exists;
  }

  read(): PlacedCheck[] {
    return this.file.read().map(({ item, line }) => ({ check: item, line }));
  }

  identified(): { checks: (PlacedCheck & { id: string })[]; revision: string } {
    const { items, revision } = this.file.identified();
    return { checks: items.map(({ item, ...place }) => ({ check: item, ...place })), revision };
  }

  /** Null if the file still has the revision `known`. An invalid file gives a `fault`. */
  listing(known?: string): ChecksListing | null {
    const path = resolve(this.path);
    try {
      if (this.file.hasRevision(known)) return null;
      const { checks, revision } = this.identified();
      const listed = checks.map(({ id, check }) => ({
        id,
        name: check.name,
        about: `${check.method} ${itemAskedFor(check.method, check.params)?.address ?? ''}`,
        text: stringifyJson(asJson(check), 2),
      }));
      const kept = new Set(checks.flatMap(({ check }) => Object.keys(check.keep ?? {})));
      return { path, revision, checks: listed, kept: [...kept] };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { path, checks: [], kept: [], fault: error.message };
    }
  }

  edit({ was, check }: { was?: Check; check?: Check }): void {
    this.file.edit({ was, item: check });
  }
}
