import { compile, readPo } from '@/scripts/i18n/catalogues';
import { Translator } from '@/lib/i18n/translator';

let translator: Translator | undefined;

/** What `localize` gives with `--lang zh`. It leaves the language of the test's own process alone. */
export function inChinese(text: string) {
  translator ??= new Translator(compile('zh', readPo('zh')));
  return translator.localize(text);
}

const QUOTED = /"(?:[^"\\]|\\.)*"|`[^`]*`|'[^' ][^']*'/g;
/** Words of English prose that no command, key or product name has. */
const ENGLISH = /(?<![\w./-])(?:the|an?|is|are|was|has|does|of|and|or|its?|that|with|your)(?= [\w"])/i;

/** The translation of `text` if English prose is left in it, outside quotes. Otherwise undefined. */
export function englishLeftIn(text: string) {
  const translated = inChinese(text);
  return ENGLISH.test(translated.replace(QUOTED, '""')) ? translated : undefined;
}
