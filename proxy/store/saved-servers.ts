import type { SavedServer } from '@/lib/bridge/state';
import { InputError, messageOf } from '@/lib/errors';
import { english, msg } from '@/lib/i18n/text';
import { at, withKey, type JsonObject } from '@/lib/json/value';
import { entryFromSpec, specFromEntry, unknownPartsOf } from '@/lib/target/saved-entry';
import type { ServerSpec } from '@/lib/target/spec';
import { fullPath } from '@/proxy/io/paths';
import { StateFile } from './state-file';

export class SavedServers {
  private readonly file: StateFile;

  constructor(home: string) {
    this.file = new StateFile(home, 'servers.json', 'mcpServers');
  }

  list(): SavedServer[] {
    return this.serversIn(this.file.entries());
  }

  /** As `list`, but empty if the file is damaged. The start page reports that. */
  readable(): SavedServer[] {
    try {
      return this.list();
    } catch {
      return [];
    }
  }

  /** Throws if there is no such server, or if its entry is not valid. */
  get(name: string): ServerSpec {
    const server = this.list().find((other) => other.name === name);
    if (!server) throw notSaved(name);
    if ('fault' in server) throw new InputError(server.fault);
    return server.spec;
  }

  /**
   * Replaces any server of that name. With `formerName`, it takes that server's place. `guard` gets
   * the servers as they are while the file is locked, and may refuse with an `InputError`.
   */
  save(
    name: string,
    spec: ServerSpec,
    formerName = name,
    guard?: (servers: SavedServer[]) => void,
  ): void {
    const entry = entryFromSpec(withFullPaths(spec));
    this.file.change((entries) => {
      guard?.(this.serversIn(entries));
      const kept = unknownPartsOf(at(entries, formerName));
      return withKey(renamed(entries, formerName, name), name, { ...entry, ...kept });
    });
  }

  rename(name: string, newName: string): void {
    this.file.change((entries) => {
      if (!Object.hasOwn(entries, name)) throw notSaved(name);
      if (newName !== name && Object.hasOwn(entries, newName))
        throw new InputError(
          msg`There is a saved server “${newName}” already. Choose another name.`,
        );
      return renamed(entries, name, newName);
    });
  }

  /** Returns the name of the copy. */
  duplicate(name: string): string {
    let copyName = '';
    this.file.change((entries) => {
      const entry = at(entries, name);
      if (entry === undefined) throw notSaved(name);
      copyName = english`${name} copy`;
      for (let count = 2; Object.hasOwn(entries, copyName); count++)
        copyName = english`${name} copy ${count}`;
      return withKey(entries, copyName, entry);
    });
    return copyName;
  }

  forget(name: string): void {
    this.file.delete(name);
  }

  private serversIn(entries: JsonObject): SavedServer[] {
    return Object.entries(entries).map(([name, entry]) => {
      try {
        return { name, spec: specFromEntry(entry) };
      } catch (error) {
        return { name, fault: msg`${messageOf(error)} Correct it in ${this.file.path}.` };
      }
    });
  }
}

/** Paths are saved absolute, so that the server also starts when the inspector runs elsewhere. */
export function withFullPaths(spec: ServerSpec): ServerSpec {
  const isLocalProcess = spec.target.kind === 'file' || spec.target.kind === 'command';
  return {
    ...spec,
    cwd: isLocalProcess ? fullPath(spec.cwd ?? '.') : undefined,
    caFile: spec.caFile && fullPath(spec.caFile),
  };
}

/** The entry keeps its place in the file. */
function renamed(entries: JsonObject, name: string, newName: string): JsonObject {
  if (name === newName) return entries;
  return Object.fromEntries(
    Object.entries(withKey(entries, newName, undefined)).map(([key, entry]) => [
      key === name ? newName : key,
      entry,
    ]),
  );
}

function notSaved(name: string): InputError {
  return new InputError(msg`“${name}” is no longer saved. It was renamed or forgotten elsewhere.`);
}
