import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { parseArgs } from 'node:util';
import type { Command } from 'commander';
import { InputError } from '@/lib/errors';
import { cataloguePath, languageNamed, type Catalogue } from '@/lib/i18n/catalogue';
import { msg, setTranslator } from '@/lib/i18n/text';
import type { Translator } from '@/lib/i18n/translator';
import { quoted } from '@/lib/text/plain';
import { packageFile } from '@/proxy/package-info';
import { tell } from './terminal';

const VARIABLE = 'MCP_INSPECT_LANG';

const translators = new Map<string, Translator>();
let named: string | undefined;
/** What the last `--lang` asks for. Only parsing shows whether that option is ours or a server's. */
let expected: string | undefined;

/** The language that `--lang` or the variable asks for, if either does. */
export function namedLanguage(): string | undefined {
  return named;
}

/** Applies the variable, and loads what `--lang` may need, since parsing cannot wait for that. */
export async function prepareLanguage(args: string[]): Promise<void> {
  const options = { lang: { type: 'string', multiple: true } } as const;
  for (const tag of parseArgs({ args, options, strict: false }).values.lang ?? [])
    expected = await load(String(tag));
  const tag = process.env[VARIABLE]?.trim();
  if (!tag) return;
  const language = await load(tag);
  // A host may start a tap or a mock with the user's variables, so a wrong one stops nothing.
  if (language === undefined) tell(describeUnknown(tag, VARIABLE));
  else choose(language);
}

/** Call this before showing help or an error, either of which may come before `--lang` is parsed. */
export function applyExpectedLanguage(): void {
  if (expected !== undefined) choose(expected);
}

export function withLanguageOption(command: Command): Command {
  const description = msg`language of messages and of the page: en or zh (default: MCP_INSPECT_LANG, or en)`;
  return command.option('--lang <language>', description).on('option:lang', (tag: string) => {
    const language = languageNamed(tag, languages());
    if (language === undefined) throw new InputError(describeUnknown(tag, '--lang'));
    choose(language);
    // No command reads the value, and some take any other option for a server's.
    Reflect.deleteProperty(command.opts(), 'lang');
  });
}

/** Cuts a `--lang` off the start, where it may stand before a command's name. */
export function splitLeadingLanguage(argv: string[]): [option: string[], rest: string[]] {
  const length = argv[0] === '--lang' ? 2 : Number(argv[0]?.startsWith('--lang=') === true);
  return [argv.slice(0, length), argv.slice(length)];
}

function choose(language: string): void {
  named = language;
  setTranslator(translators.get(language));
}

/** Resolves with the language that the tag names, if there is one. */
async function load(tag: string): Promise<string | undefined> {
  const language = languageNamed(tag, languages());
  if (language === undefined || language === 'en' || translators.has(language)) return language;
  const { Translator } = await import('@/lib/i18n/translator');
  const catalogue = JSON.parse(readFileSync(pathOf(language), 'utf8')) as Catalogue;
  translators.set(language, new Translator(catalogue));
  return language;
}

function languages(): string[] {
  return ['en', ...readdirSync(dirname(pathOf('en'))).map((name) => basename(name, '.json'))];
}

function pathOf(language: string): string {
  return packageFile(`out/${cataloguePath(language)}`);
}

function describeUnknown(tag: string, source: string): string {
  return msg`There is no language ${quoted(tag)}. Set ${source} to one of: ${languages().join(', ')}.`;
}
