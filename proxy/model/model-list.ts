import type { ModelsState } from '@/lib/bridge/model-contract';
import { InputError, messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { arrayAt, at, type Json, type JsonObject } from '@/lib/json/value';
import { maskUrl } from '@/lib/masking/redact';
import { modelChoiceSchema, modelId, type ModelChoice } from '@/lib/model/choice';
import { StateFile } from '@/proxy/store/state-file';

/** The models that the user set up, in `models.json`, and those that flags named for this run. */
export class ModelList {
  private readonly file: StateFile;
  /** The choice of this process, which one made in another inspector does not change. */
  private chosen: ModelChoice | undefined;
  /** As the page is shown them, with any credential in their addresses masked. */
  private named: ModelChoice[];

  constructor(
    home: string,
    private readonly given: readonly ModelChoice[],
  ) {
    this.file = new StateFile(home, 'models.json', 'models');
    this.named = given.map((choice) => ({ ...choice, baseUrl: maskUrl(choice.baseUrl) }));
    this.chosen = this.named[0];
  }

  /** The address that a flag gave, for the one that the page was shown. */
  unmasked(shown: string): string {
    return this.given.find(({ baseUrl }) => maskUrl(baseUrl) === shown)?.baseUrl ?? shown;
  }

  get state(): ModelsState {
    let [stored, fault]: [JsonObject, string | undefined] = [{}, undefined];
    try {
      stored = this.file.entries();
    } catch (error) {
      fault = messageOf(error);
    }
    const listed = [...this.named, ...(arrayAt(stored, 'list') ?? []).flatMap(readChoice)];
    const current = (this.chosen ??= readChoice(at(stored, 'current'))[0] ?? listed[0]);
    const all = current ? [...listed, current] : listed;
    const models = [...new Map(all.map((choice) => [modelId(choice), choice])).values()];
    return { current, models, fault };
  }

  /** If the file cannot be written, the choice still holds for this run. */
  choose(choice: ModelChoice, replaces = choice): void {
    const { baseUrl } = choice;
    if (maskUrl(baseUrl) !== baseUrl)
      throw new InputError(
        msg`The address ${maskUrl(baseUrl)} holds a credential, which the page would show and store. Give it as the key, or start with --base-url.`,
      );
    this.chosen = choice;
    if (modelId(replaces) !== modelId(choice)) this.named = this.named.filter(isNot(replaces));
    // Without its credential, the address would be of no use to a later run.
    if (this.unmasked(baseUrl) !== baseUrl) return;
    this.file.change((stored) => {
      const list = arrayAt(stored, 'list') ?? [];
      const place = list.findIndex((entry) => !isNot(replaces)(entry));
      const others = list.filter(isNot(replaces)).filter(isNot(choice));
      const edited = others.toSpliced(place < 0 ? others.length : place, 0, choice);
      return { ...stored, current: choice, list: edited };
    });
  }

  remove(choice: ModelChoice): void {
    const isOther = isNot(choice);
    this.file.change(({ current = null, ...stored }) => ({
      ...stored,
      current: isOther(current) ? current : null,
      list: (arrayAt(stored, 'list') ?? []).filter(isOther),
    }));
    this.named = this.named.filter(isOther);
    if (this.chosen && !isOther(this.chosen)) this.chosen = undefined;
  }
}

/** An entry that cannot be read, perhaps from a later release, is not shown, but stays in the file. */
function readChoice(entry: Json | undefined): ModelChoice[] {
  const { data } = modelChoiceSchema.safeParse(entry);
  return data ? [data] : [];
}

function isNot(choice: ModelChoice): (entry: Json) => boolean {
  return (entry) => readChoice(entry).every((read) => modelId(read) !== modelId(choice));
}
