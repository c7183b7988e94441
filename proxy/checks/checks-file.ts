import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { ChecksListing } from '@/lib/bridge/state';
import { asJson, CHECKS_FILE, type PlacedCheck } from '@/lib/checks/check';
import { editChecks, type CheckEdit } from '@/lib/checks/edit';
import { readChecks } from '@/lib/checks/read';
import { InputError, messageOf } from '@/lib/errors';
import { JsoncDocument } from '@/lib/json/jsonc';
import { stringifyJson } from '@/lib/json/text';
import { MAX_CONFIG_BYTES } from '@/lib/limits';
import { itemAskedFor } from '@/lib/protocol/lists';
import { readTextFile } from '@/proxy/io/text-file';
import { changeFile } from '@/proxy/store/change-file';

const INSTALLED_SCHEMA = './node_modules/mcp-inspect/dist/checks.schema.json';

/** A project's checks. Nothing of the file is kept in memory, so an edit from elsewhere is never lost. */
export class ChecksFile {
  constructor(readonly path = CHECKS_FILE) {}

  get exists(): boolean {
    return existsSync(this.path);
  }

  read(): PlacedCheck[] {
    const text = readTextFile(this.path);
    const checks = readChecks(text, this.path);
    // An empty file must be an error, or a truncated file would look as if all its checks passed.
    if (checks.length === 0 && new JsoncDocument(text, this.path).value === undefined)
      throw new InputError(
        `${this.path} is empty. Restore it, delete it, or save a check in the page.`,
      );
    return checks;
  }

  /** For the page: a missing file gives no checks, and an invalid file gives a `fault`. */
  listing(): ChecksListing {
    const path = resolve(this.path);
    try {
      const checks = (this.exists ? this.read() : []).map(({ check }) => ({
        name: check.name,
        about: `${check.method} ${itemAskedFor(check.method, check.params)?.address ?? ''}`,
        text: stringifyJson(asJson(check), 2),
      }));
      return { path, checks };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { path, checks: [], fault: error.message };
    }
  }

  edit(edit: CheckEdit): void {
    try {
      changeFile(this.path, () => this.textAfter(edit));
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError(
        `Cannot write to ${resolve(this.path)} (${messageOf(error)}). Name another file with --checks.`,
      );
    }
  }

  private textAfter(edit: CheckEdit): string {
    const hasSchema = existsSync(resolve(dirname(this.path), INSTALLED_SCHEMA));
    const text = this.exists ? readTextFile(this.path) : '';
    const edited = editChecks(text, this.path, edit, hasSchema ? INSTALLED_SCHEMA : undefined);
    if (Buffer.byteLength(edited) > MAX_CONFIG_BYTES)
      throw new InputError(
        `${this.path} would exceed the limit of 10 MiB. Give the check smaller arguments.`,
      );
    return edited;
  }
}
