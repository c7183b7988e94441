import type { Messages } from '@lingui/core';

/** One language's translations, as the build compiles them from `locales/`. */
export interface Catalogue {
  language: string;
  /** By `keyOf` their id and context. */
  messages: Messages;
  /** The ids that are written with `msg`. Only these are recognized in a finished text. */
  recorded: string[];
  /** The ids of `formatCount`'s texts, such as `{0} tools`. Their value is always a number. */
  counts: string[];
}

/** The place of a language's catalogue among the page's files. */
export function cataloguePath(language: string): string {
  return `locales/${language}.json`;
}

/** The language that a tag such as `zh-CN` or `zh_CN.UTF-8` asks for, if it is one of `languages`. */
export function languageNamed(tag: string, languages: readonly string[]): string | undefined {
  const asked = `${tag.trim().toLowerCase().replaceAll(/[_.]/g, '-')}-`;
  return languages
    .filter((language) => asked.startsWith(`${language.toLowerCase()}-`))
    .sort((a, b) => b.length - a.length)[0];
}
