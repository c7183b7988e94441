import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { Option, type Command } from 'commander';
import { InputError } from '@/lib/errors';
import { cataloguePath, languageNamed, type Catalogue } from '@/lib/i18n/catalogue';
import { msg, setTranslator } from '@/lib/i18n/text';
import { Translator } from '@/lib/i18n/translator';
import { quoted } from '@/lib/text/plain';
import { packageFile } from '@/proxy/package-info';

const VARIABLE = 'MCP_INSPECT_LANG';

let named: string | undefined;

/** The language that `--lang` or the variable asks for, if either does. */
export function namedLanguage(): string | undefined {
  return named;
}

/** Call this before parsing, so that `--lang` overrides the variable. */
export function applyLanguageVariable(): void {
  const tag = process.env[VARIABLE]?.trim();
  if (tag) chooseLanguage(tag, VARIABLE);
}

/** Adds `--lang`. It applies as it is parsed, so that help and later errors are in that language. */
export function withLanguageOption(command: Command): Command {
  const description = msg`language of messages and of the page: en or zh (default: MCP_INSPECT_LANG, or en)`;
  return command
    .addOption(new Option('--lang <language>', description))
    .on('option:lang', (tag: string) => {
      chooseLanguage(tag, '--lang');
      // No command reads the value, and some take any other option for a server's.
      Reflect.deleteProperty(command.opts(), 'lang');
    });
}

function chooseLanguage(tag: string, source: string): void {
  const pathOf = (language: string): string => packageFile(`out/${cataloguePath(language)}`);
  const translated = readdirSync(dirname(pathOf('en'))).map((name) => basename(name, '.json'));
  const languages = ['en', ...translated];
  const language = languageNamed(tag, languages);
  if (language === undefined)
    throw new InputError(
      msg`There is no language ${quoted(tag)}. Set ${source} to one of: ${languages.join(', ')}.`,
    );
  named = language;
  setTranslator(
    language === 'en'
      ? undefined
      : new Translator(JSON.parse(readFileSync(pathOf(language), 'utf8')) as Catalogue),
  );
}
