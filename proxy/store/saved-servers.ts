import { resolve } from 'node:path';
import type { SavedServer } from '@/lib/bridge/state';
import { messageOf } from '@/lib/errors';
import { entryFromSpec, specFromEntry } from '@/lib/target/saved-entry';
import type { ServerSpec } from '@/lib/target/spec';
import { expandHome } from '@/proxy/io/paths';
import { StateFile } from './state-file';

export class SavedServers {
  private readonly file: StateFile;

  constructor(home: string) {
    this.file = new StateFile(home, 'servers.json', 'mcpServers');
  }

  list(): SavedServer[] {
    return Object.entries(this.file.entries()).map(([name, entry]) => {
      try {
        return { name, spec: specFromEntry(entry) };
      } catch (error) {
        return { name, fault: `${messageOf(error)} Correct it in ${this.file.path}.` };
      }
    });
  }

  /** Paths are made absolute, so that the server also starts when the inspector runs elsewhere. */
  save(name: string, spec: ServerSpec): void {
    const isLocalProcess = spec.target.kind === 'file' || spec.target.kind === 'command';
    const paths = {
      cwd: isLocalProcess ? resolve(expandHome(spec.cwd ?? '.')) : undefined,
      caFile: spec.caFile && resolve(expandHome(spec.caFile)),
    };
    this.file.set(name, entryFromSpec({ ...spec, ...paths }));
  }

  forget(name: string): void {
    this.file.set(name, undefined);
  }
}
