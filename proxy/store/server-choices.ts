import { resolve } from 'node:path';
import type * as z from 'zod';
import { at, objectAt, type Json } from '@/lib/json/value';
import { serverOptionsSchema, type ServerSpec } from '@/lib/target/spec';
import { describeTarget } from '@/lib/target/target';
import { StateFile } from './state-file';

const choicesSchema = serverOptionsSchema.pick({ protocol: true, silenced: true });

type Choices = z.infer<typeof choicesSchema>;

/** The protocol version and silenced rules that the user chose for each server, saved or not. */
export class ServerChoices {
  private readonly file: StateFile;

  constructor(home: string) {
    this.file = new StateFile(home, 'choices.json', 'servers');
  }

  recall(spec: ServerSpec): Choices {
    try {
      return choicesSchema.parse(at(this.file.entries(), keyOf(spec)) ?? {});
    } catch {
      // A damaged file must not stop a connection. It is reported when a choice is next made.
      return {};
    }
  }

  /** The spec, with the remembered choices where it makes none of its own. */
  applyTo(spec: ServerSpec): ServerSpec {
    const { protocol, silenced } = this.recall(spec);
    return { ...spec, protocol: spec.protocol ?? protocol, silenced: spec.silenced ?? silenced };
  }

  /** Passing undefined for a choice deletes it. */
  remember(spec: ServerSpec, choices: Choices): void {
    this.file.changeEntry(keyOf(spec), (stored) => {
      const entry = JSON.stringify({ ...objectAt(stored), ...choices });
      return entry === '{}' ? undefined : (JSON.parse(entry) as Json);
    });
  }
}

function keyOf({ target, cwd }: ServerSpec): string {
  const ignoresCwd = target.kind === 'url' || target.kind === 'demo';
  return describeTarget(target) + (ignoresCwd ? '' : ` in ${resolve(cwd ?? '.')}`);
}
