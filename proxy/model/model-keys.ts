import type { KeyState } from '@/lib/bridge/model-contract';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import { providerAt } from '@/lib/model/providers';
import { isLoopbackHost } from '@/lib/target/loopback';
import { rememberSecrets } from '@/proxy/store/fingerprints';
import { StateFile } from '@/proxy/store/state-file';
import type { ModelKey } from './model-client';

const KEY_VARIABLE = 'MCP_INSPECT_API_KEY';
const THE_PAGE = msg`the page`;

/** Finds the key for a model's address. A key is only ever given for the origin that it belongs to. */
export class ModelKeys {
  private readonly file: StateFile;
  /** The keys that the page gave, and did not ask to store, by origin. */
  private readonly entered = new Map<string, string>();
  /** The origin that `MCP_INSPECT_API_KEY` belongs to. Once set, it never changes. */
  private variableOwner: string | undefined;

  /** `namedUrls` are the addresses that the command line named. */
  constructor(
    private readonly home: string,
    namedUrls: readonly string[],
  ) {
    this.file = new StateFile(home, 'credentials.json', 'modelKeys');
    const origins = [...new Set(namedUrls.map(originOf))];
    const inNeed = origins.filter(
      (origin) => origins.length === 1 || !(providerAt(origin)?.isLocal ?? false),
    );
    // With two providers, one of them would be sent the other's key.
    this.variableOwner = inNeed.length === 1 ? inNeed[0] : undefined;
  }

  keyFor(baseUrl: string): ModelKey | undefined {
    const origin = originOf(baseUrl);
    const sources: [from: string, read: () => string | undefined][] = [
      [THE_PAGE, () => this.entered.get(origin)],
      ...this.variablesOf(origin).map((name): (typeof sources)[number] => [
        name,
        () => process.env[name],
      ]),
      [
        this.file.path,
        () => this.stored(origin, { isOptional: isLoopbackHost(new URL(origin).hostname) }),
      ],
    ];
    for (const [from, read] of sources) {
      const value = read();
      if (value?.trim()) return this.checked(value, from);
    }
    return undefined;
  }

  /** Refuses a key that no header can hold. An export will recognize any other. */
  checked(given: string, from = THE_PAGE): ModelKey {
    const value = given.trim();
    if (!/^[!-~]+$/.test(value))
      throw new InputError(
        msg`The key from ${from} has a space or a character that is not ASCII. Copy the key again.`,
      );
    rememberSecrets(this.home, [{ value, reason: msg`A model's key` }]);
    return { value, from };
  }

  stateOf(baseUrl: string): KeyState {
    const origin = originOf(baseUrl);
    const state: KeyState = { canAssignVariable: this.canAssignVariable };
    try {
      if (this.entered.has(origin)) state.kept = 'run';
      if (this.stored(origin, { isOptional: true }) !== undefined) state.kept = 'stored';
      state.from = this.keyFor(origin)?.from;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      state.fault = error.message;
    }
    return state;
  }

  set(baseUrl: string, given: string, { isStored }: { isStored: boolean }): void {
    const [origin, key] = [originOf(baseUrl), this.checked(given).value];
    if (isStored) this.file.changeEntry(origin, () => ({ key }));
    this.entered.delete(origin);
    // A stored key yields to a variable, but not in the run in which the user gave it.
    if (!isStored || this.variablesOf(origin).some((name) => process.env[name]))
      this.entered.set(origin, key);
  }

  assignVariable(baseUrl: string): void {
    const origin = originOf(baseUrl);
    if (this.canAssignVariable) this.variableOwner = origin;
    if (this.variableOwner !== origin)
      throw new InputError(msg`${KEY_VARIABLE} is not set, or belongs to another address.`);
  }

  forget(baseUrl: string): void {
    const origin = originOf(baseUrl);
    this.entered.delete(origin);
    if (origin in this.file.entries()) this.file.delete(origin);
  }

  private variablesOf(origin: string): string[] {
    const own = providerAt(origin)?.variables ?? [];
    return origin === this.variableOwner ? [...own, KEY_VARIABLE] : own;
  }

  private get canAssignVariable(): boolean {
    return this.variableOwner === undefined && Boolean(process.env[KEY_VARIABLE]?.trim());
  }

  /** A damaged file must not stop a model that may need no key. */
  private stored(origin: string, { isOptional = false } = {}): string | undefined {
    try {
      return stringAt(this.file.entries(), origin, 'key');
    } catch (error) {
      if (isOptional) return undefined;
      throw error;
    }
  }
}

function originOf(url: string): string {
  return new URL(url).origin;
}
