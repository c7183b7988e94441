import { createHash } from 'node:crypto';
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
import { distinctKeys } from '@/lib/protocol/items';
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

  read(text = readTextFile(this.path)): PlacedCheck[] {
    const checks = readChecks(text, this.path);
    // An empty file must be an error, or a truncated file would look as if all its checks passed.
    if (checks.length === 0 && new JsoncDocument(text, this.path).value === undefined)
      throw new InputError(
        `${this.path} is empty. Restore it, delete it, or save a check in the page.`,
      );
    return checks;
  }

  /** For the page, where a missing file has no checks. An id changes whenever its check does. */
  identified(): { checks: (PlacedCheck & { id: string })[]; revision: string } {
    if (!this.exists) return { checks: [], revision: '' };
    const text = readTextFile(this.path);
    const idFor = distinctKeys();
    const checks = this.read(text).map((placed) => ({
      ...placed,
      id: idFor(digestOf(stringifyJson(asJson(placed.check)))),
    }));
    return { checks, revision: digestOf(text) };
  }

  /** Null if the file still has the revision `known`. An invalid file gives a `fault`. */
  listing(known?: string): ChecksListing | null {
    const path = resolve(this.path);
    try {
      if (known && this.exists && digestOf(readTextFile(this.path)) === known) return null;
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

function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, 16);
}
