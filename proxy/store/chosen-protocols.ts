import { resolve } from 'node:path';
import { at } from '@/lib/json/value';
import { PROTOCOL_CHOICES, type ProtocolChoice } from '@/lib/protocol/versions';
import type { ServerSpec } from '@/lib/target/spec';
import { describeTarget } from '@/lib/target/target';
import { StateFile } from './state-file';

/** The protocol version that the user last picked for each server. */
export class ChosenProtocols {
  private readonly file: StateFile;

  constructor(home: string) {
    this.file = new StateFile(home, 'protocols.json', 'servers');
  }

  recall(spec: ServerSpec): ProtocolChoice | undefined {
    try {
      const chosen = at(this.file.entries(), keyOf(spec));
      return PROTOCOL_CHOICES.find((choice) => choice === chosen);
    } catch {
      // A damaged file must not stop a connection. It is reported when a choice is next made.
      return undefined;
    }
  }

  remember(spec: ServerSpec, protocol: ProtocolChoice): void {
    this.file.set(keyOf(spec), protocol === 'auto' ? undefined : protocol);
  }
}

function keyOf({ target, cwd }: ServerSpec): string {
  const isAnywhere = target.kind === 'url' || target.kind === 'demo';
  return describeTarget(target) + (isAnywhere ? '' : ` in ${resolve(cwd ?? '.')}`);
}
