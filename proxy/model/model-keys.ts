import { InputError } from '@/lib/errors';
import { stringAt } from '@/lib/json/value';
import { providerAt } from '@/lib/model/providers';
import { rememberSecrets } from '@/proxy/store/fingerprints';
import { StateFile } from '@/proxy/store/state-file';
import type { ModelKey } from './model-client';

export const KEY_VARIABLE = 'MCP_INSPECT_API_KEY';

/** Finds the key for a model's address. A key is only ever given for the origin that it belongs to. */
export class ModelKeys {
  private readonly file: StateFile;
  /** The keys that the page gave, and did not ask to store, by origin. */
  private readonly entered = new Map<string, string>();

  /** `MCP_INSPECT_API_KEY` belongs to `namedUrl`, the address that the command line named. */
  constructor(
    private readonly home: string,
    private readonly namedUrl?: string,
  ) {
    this.file = new StateFile(home, 'credentials.json', 'modelKeys');
  }

  keyFor(baseUrl: string): ModelKey | undefined {
    const origin = originOf(baseUrl);
    const isNamed = this.namedUrl !== undefined && originOf(this.namedUrl) === origin;
    const variables = [
      ...(isNamed ? [KEY_VARIABLE] : []),
      ...(providerAt(baseUrl)?.variables ?? []),
    ];
    const sources: [from: string, read: () => string | undefined][] = [
      ['the page', () => this.entered.get(origin)],
      ...variables.map((name): (typeof sources)[number] => [name, () => process.env[name]]),
      [this.file.path, () => stringAt(this.file.entries(), origin, 'key')],
    ];
    for (const [from, read] of sources) {
      const value = read()?.trim();
      if (!value) continue;
      assertSendable(value, from);
      rememberSecrets(this.home, [{ value, reason: "A model's key" }]);
      return { value, from };
    }
    return undefined;
  }

  set(baseUrl: string, given: string, { isStored }: { isStored: boolean }): void {
    const [origin, key] = [originOf(baseUrl), given.trim()];
    assertSendable(key, 'the page');
    if (isStored) this.file.changeEntry(origin, () => ({ key }));
    this.entered.set(origin, key);
  }

  forget(baseUrl: string): void {
    const origin = originOf(baseUrl);
    this.entered.delete(origin);
    if (origin in this.file.entries()) this.file.delete(origin);
  }
}

function originOf(url: string): string {
  return new URL(url).origin;
}

function assertSendable(key: string, from: string): void {
  if (!/^[!-~]+$/.test(key))
    throw new InputError(
      `The key from ${from} has a space or a character that is not ASCII. Copy the key again.`,
    );
}
