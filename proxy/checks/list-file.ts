import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { editList } from '@/lib/checks/list-edit';
import {
  asJson,
  type ListEdit,
  type ListFormat,
  type Named,
  type Placed,
} from '@/lib/checks/list-format';
import { readList } from '@/lib/checks/list-read';
import { InputError, messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { JsoncDocument } from '@/lib/json/jsonc';
import { stringifyJson } from '@/lib/json/text';
import { MAX_CONFIG_BYTES } from '@/lib/limits';
import { distinctKeys } from '@/lib/protocol/items';
import { readTextFile } from '@/proxy/io/text-file';
import { changeFile } from '@/proxy/store/change-file';

/** A project's checks or evals. Nothing is kept in memory, so an edit from elsewhere is never lost. */
export class ListFile<Item extends Named> {
  constructor(
    private readonly format: ListFormat<Item>,
    readonly path: string,
  ) {}

  get exists(): boolean {
    return existsSync(this.path);
  }

  read(text = readTextFile(this.path)): Placed<Item>[] {
    const items = readList(this.format, text, this.path);
    // An empty file must be an error, or a truncated file would look as if all its items passed.
    if (items.length === 0 && new JsoncDocument(text, this.path).value === undefined)
      throw new InputError(
        msg`${this.path} is empty. Restore it, delete it, or save ${this.format.nounWithArticle} in the page.`,
      );
    return items;
  }

  /** For the page, where a missing file has no items. An id changes whenever its item does. */
  identified(): { items: (Placed<Item> & { id: string })[]; revision: string } {
    if (!this.exists) return { items: [], revision: '' };
    const text = readTextFile(this.path);
    const idFor = distinctKeys();
    const items = this.read(text).map((placed) => ({
      ...placed,
      id: idFor(idOfItem(placed.item)),
    }));
    return { items, revision: digestOf(text) };
  }

  /** Whether the file still has a revision that `identified` gave. */
  hasRevision(known: string | undefined): boolean {
    return Boolean(known) && this.exists && digestOf(readTextFile(this.path)) === known;
  }

  edit(edit: ListEdit<Item>): void {
    try {
      changeFile(this.path, () => this.textAfter(edit));
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError(
        msg`Cannot write to ${resolve(this.path)} (${messageOf(error)}). Name another file with --${this.format.key}.`,
      );
    }
  }

  private textAfter(edit: ListEdit<Item>): string {
    const { format, path: fileName } = this;
    const installed = `./node_modules/mcp-inspect/dist/${format.key}.schema.json`;
    const schemaPath = existsSync(resolve(dirname(fileName), installed)) ? installed : undefined;
    const text = this.exists ? readTextFile(fileName) : '';
    const edited = editList(format, { text, fileName, schemaPath }, edit);
    if (Buffer.byteLength(edited) > MAX_CONFIG_BYTES)
      throw new InputError(
        msg`${fileName} would exceed the limit of 10 MiB. Give the ${format.noun} smaller arguments.`,
      );
    return edited;
  }
}

export function idOfItem(item: Named): string {
  return digestOf(stringifyJson(asJson(item)));
}

function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, 16);
}
