import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { SavedServer } from '@/lib/bridge/state';
import { InputError, messageOf } from '@/lib/errors';
import { parseJson, stringifyJson } from '@/lib/json/text';
import { isObject, numberAt, withKey, type Json, type JsonObject } from '@/lib/json/value';
import { entryFromSpec, specFromEntry } from '@/lib/target/saved-entry';
import type { ServerSpec } from '@/lib/target/spec';
import { PRIVATE_FILE, writeState } from './state-folder';
import { readTextFile } from './text-file';

const VERSION = 1;

type ServersFile = JsonObject & { mcpServers: JsonObject };

/** `servers.json`. Each change reads the file anew, so that edits from elsewhere are kept. */
export class SavedServers {
  private readonly path: string;

  constructor(home: string) {
    this.path = join(home, 'servers.json');
  }

  list(): SavedServer[] {
    return Object.entries(this.read().mcpServers).map(([name, entry]) => {
      try {
        return { name, spec: specFromEntry(entry) };
      } catch (error) {
        return { name, fault: `${messageOf(error)} Correct it in ${this.path}.` };
      }
    });
  }

  save(name: string, spec: ServerSpec): void {
    this.write(name, entryFromSpec({ ...spec, cwd: savedDirectory(spec) }));
  }

  forget(name: string): void {
    this.write(name, undefined);
  }

  private write(name: string, entry: Json | undefined): void {
    const file = this.read();
    const updated = {
      version: VERSION,
      ...file,
      mcpServers: withKey(file.mcpServers, name, entry),
    };
    writeState(dirname(this.path), () => {
      writeFileAtomic.sync(this.path, `${stringifyJson(updated, 2)}\n`, { mode: PRIVATE_FILE });
    });
  }

  private read(): ServersFile {
    const text = existsSync(this.path) ? readTextFile(this.path) : '';
    let file: Json;
    try {
      file = text.trim() === '' ? {} : parseJson(text);
    } catch (error) {
      throw this.refusal(`is not valid JSON (${messageOf(error)})`, 'Correct or delete it');
    }
    if ((numberAt(file, 'version') ?? VERSION) > VERSION) {
      throw this.refusal('is from a later release', 'Upgrade mcp-inspect');
    }
    const mcpServers = isObject(file) ? (file.mcpServers ?? {}) : undefined;
    if (!isObject(file) || !isObject(mcpServers)) {
      throw this.refusal('has no "mcpServers" object', 'Correct or delete it');
    }
    return { ...file, mcpServers };
  }

  private refusal(fault: string, fix: string): InputError {
    return new InputError(`${this.path} ${fault}, and was left as it is. ${fix}.`);
  }
}

/** A saved server must start the same from wherever the inspector is next run. */
function savedDirectory({ target, cwd }: ServerSpec): string | undefined {
  return target.kind === 'file' || target.kind === 'command' ? resolve(cwd ?? '.') : undefined;
}
