import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { parseJson, stringifyJson } from '@/lib/json/text';
import { at, isObject, numberAt, withKey, type Json, type JsonObject } from '@/lib/json/value';
import { readTextFile } from '@/proxy/io/text-file';
import { changeFile } from './change-file';
import { cannotWriteTo, createPrivateFolder, PRIVATE_FILE } from './state-folder';

const VERSION = 1;

/**
 * A versioned JSON file in the state folder, with its entries under one key. Each change locks the
 * file and reads it again, so that other processes' edits are kept. An unreadable file is never
 * overwritten.
 */
export class StateFile {
  readonly path: string;

  constructor(
    private readonly home: string,
    name: string,
    private readonly rootKey: string,
  ) {
    this.path = join(home, name);
  }

  entries(): JsonObject {
    return this.read().entries;
  }

  /** `edit` gets the entries as they are while the file is locked. It may throw an `InputError`. */
  change(edit: (entries: JsonObject) => JsonObject): void {
    const editedText = (): string => {
      const { file, entries } = this.read();
      return `${stringifyJson({ version: VERSION, ...file, [this.rootKey]: edit(entries) }, 2)}\n`;
    };
    try {
      createPrivateFolder(this.home);
      changeFile(this.path, editedText, PRIVATE_FILE);
    } catch (error) {
      throw error instanceof InputError ? error : cannotWriteTo(this.home, error);
    }
  }

  /** Changes one entry, or deletes it if `edit` returns undefined. */
  changeEntry(name: string, edit: (entry: Json | undefined) => Json | undefined): void {
    this.change((entries) => withKey(entries, name, edit(at(entries, name))));
  }

  delete(name: string): void {
    this.changeEntry(name, () => undefined);
  }

  private read(): { file: JsonObject; entries: JsonObject } {
    const text = existsSync(this.path) ? readTextFile(this.path) : '';
    let file: Json;
    try {
      file = text.trim() === '' ? {} : parseJson(text);
    } catch (error) {
      // The parser quotes the text around the fault, which may be a secret.
      const position = /at position (\d+)/.exec(messageOf(error))?.[1];
      throw new InputError(
        position
          ? msg`${this.path} is not valid JSON at position ${position}, and was left as it is. Correct or delete it.`
          : msg`${this.path} is not valid JSON, and was left as it is. Correct or delete it.`,
      );
    }
    if ((numberAt(file, 'version') ?? VERSION) > VERSION)
      throw new InputError(
        msg`${this.path} is from a later release, and was left as it is. Upgrade mcp-inspect.`,
      );
    const entries = isObject(file) ? (file[this.rootKey] ?? {}) : undefined;
    if (!isObject(file) || !isObject(entries))
      throw new InputError(
        msg`${this.path} has no "${this.rootKey}" object, and was left as it is. Correct or delete it.`,
      );
    return { file, entries };
  }
}
