import { readdirSync, readFileSync } from 'node:fs';
import { compileMessageOrThrow } from '@lingui/message-utils/compileMessage';
import PO from 'pofile';
import { messageOf } from '@/lib/errors';
import type { Catalogue } from '@/lib/i18n/catalogue';
import { keyOf, literalsOf } from '@/lib/i18n/template';
import type { SourceMessage } from './source-messages';

type Entry = PO['items'][number];

/** Each language but English has one file in `locales/`. */
export function translatedLanguages(): string[] {
  return readdirSync('locales').flatMap((name) => /^(.+)\.po$/.exec(name)?.[1] ?? []);
}

export function poPath(language: string): string {
  return `locales/${language}.po`;
}

export function readPo(language: string): PO {
  return PO.parse(readFileSync(poPath(language), 'utf8'));
}

function keyOfEntry({ msgid, msgctxt }: Entry): string {
  return keyOf(msgid, msgctxt);
}

/** The entries that the source needs, with the translations that `po` has for them. */
export function renewedEntries(po: PO, messages: Map<string, SourceMessage>): Entry[] {
  const old = new Map(po.items.map((entry) => [keyOfEntry(entry), entry]));
  return Array.from(messages, ([key, { id, context, uses, files, placeholders }]) =>
    Object.assign(new PO.Item(), {
      msgid: id,
      msgctxt: context,
      msgstr: old.get(key)?.msgstr ?? [''],
      comments: old.get(key)?.comments ?? [],
      references: [...files].slice(0, 1),
      extractedComments: placeholders.map((code, index) => `{${index}}: ${code.slice(0, 80)}`),
      flags: { recorded: uses.has('recorded'), count: uses.has('count') },
    }),
  );
}

export function compile(language: string, { items }: PO): Catalogue {
  const translated = items.filter(({ msgstr }) => msgstr[0]);
  const flagged = (flag: string): string[] =>
    translated.filter(({ flags }) => flags[flag]).map(({ msgid }) => msgid);
  const messages = translated.map(
    (entry) => [keyOfEntry(entry), compileMessageOrThrow(entry.msgstr[0] ?? '')] as const,
  );
  return {
    language,
    messages: Object.fromEntries(messages),
    recorded: flagged('recorded'),
    counts: flagged('count'),
  };
}

/** What is missing from a catalogue, stale in it, or wrong in a translation. */
export function faultsOf(po: PO, messages: Map<string, SourceMessage>): string[] {
  const entries = new Map(po.items.map((entry) => [keyOfEntry(entry), entry]));
  const stale = [...entries.keys()].filter((key) => !messages.has(key));
  const wrong = Array.from(messages).flatMap(([key, { id, uses }]) => {
    const { msgstr: [translation] = [], flags = {} } = entries.get(key) ?? {};
    if (!translation) return `Missing: ${id}`;
    if (!flags.recorded === uses.has('recorded') || !flags.count === uses.has('count'))
      return `Stale flags: ${id}`;
    const fault = faultOfTranslation(id, translation);
    return fault ? `${fault}: ${id}` : [];
  });
  return [...stale.map((key) => `Stale: ${key}`), ...wrong];
}

export function faultOfTranslation(id: string, translation: string): string | undefined {
  try {
    const compiled = JSON.stringify(compileMessageOrThrow(translation));
    // A placeholder compiles to an array that starts with its name, and text to a plain string.
    const names = Array.from(compiled.matchAll(/(?<=[[,])\["[tn]?([^"]*)"/g), ([, name]) => name);
    const needed = literalsOf(id)
      .slice(1)
      .map((_, index) => String(index));
    return [...new Set(names)].sort().join() === needed.sort().join()
      ? undefined
      : 'The placeholders differ';
  } catch (error) {
    return `Not valid ICU syntax (${messageOf(error).split('\n')[0] ?? ''})`;
  }
}
