import type { Translator } from './translator';

// Source code keeps its English text in place, under one of the tags below. `npm run i18n` collects
// the tagged texts into the catalogues. docs/translating.md says which tag to use.

type Tag = (strings: TemplateStringsArray, ...values: (string | number)[]) => string;

/** Undefined for English, which needs no catalogue. */
let translator: Translator | undefined;

export function setTranslator(chosen: Translator | undefined): void {
  translator = chosen;
}

/** Runs synchronous code that writes text for a terminal too, to get the English for a file. */
export function inEnglish<Written>(write: () => Written): Written {
  const chosen = translator;
  translator = undefined;
  try {
    return write();
  } finally {
    translator = chosen;
  }
}

export function currentLanguage(): string {
  return translator?.language ?? 'en';
}

/** Text that stays English while it is stored, sent or compared. `localize` translates it for display. */
/* #__NO_SIDE_EFFECTS__ */
export function msg(strings: TemplateStringsArray, ...values: (string | number)[]): string {
  return values.reduce<string>(
    (text, value, index) => `${text}${value}${strings[index + 1] ?? ''}`,
    strings[0] ?? '',
  );
}

/** Text that is never translated, such as text for a model, a file or another program. */
export const english: Tag = msg;

/** Text that is shown at once, in the chosen language. It must not be evaluated as a module loads. */
export const t: Tag = (strings, ...values) => translate(strings, values).join('');

/** `t` for English that has more than one meaning. The context tells the translator which. */
export function tAs(context: string): Tag {
  return (strings, ...values) => translate(strings, values, context).join('');
}

/** A template's texts and values, in the order that the chosen language needs. */
export function translate<Value>(
  strings: readonly string[],
  values: Value[],
  context?: string,
): (string | Value)[] {
  return (
    translator?.format(strings, values, context) ??
    strings.flatMap((text, index) => [text, ...values.slice(index, index + 1)])
  );
}

/**
 * Translates text that was written with `msg`, also by another process or an earlier release. What the
 * catalogue does not know stays as it is. Never pass text that a server, a model or a user wrote.
 */
export function localize<Text extends string | undefined>(text: Text): Text | string {
  return translator && text ? translator.localize(text) : text;
}
