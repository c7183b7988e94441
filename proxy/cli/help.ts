import { Help, type Command, type Option } from 'commander';
import { localize, msg, t } from '@/lib/i18n/text';
import { displayWidth } from '@/lib/text/styled';
import { applyExpectedLanguage, withLanguageOption } from './language';

/** The heading of a command's own options. */
export const OWN_OPTIONS = msg`Options:`;

/** Chinese has no spaces. A line may end after any of its characters but an opening bracket. */
const BREAK_WITHOUT_SPACE = /(?<=[\u3000-\u9FFF\uFF00-\uFFEF])(?<!\p{Ps})(?=[\p{L}\p{Ps}])/gu;
/** Commander wraps at this as at any whitespace. */
const ZERO_WIDTH_SPACE = '\uFEFF';

interface HelpContent {
  /** The words after the command's name. */
  examples: string[];
  /** A paragraph that follows the examples. */
  note?: string;
  commands?: [name: string, summary: string][];
}

/** Help texts are kept in English, since the manual is generated from them. They are translated here. */
class ExamplesFirstHelp extends Help {
  constructor(private readonly content: HelpContent) {
    super();
  }

  override formatHelp(command: Command): string {
    applyExpectedLanguage();
    const { examples, note, commands = [] } = this.content;
    const paragraph = (text: string | undefined): string[] =>
      text ? [this.boxWrap(localize(text), this.helpWidth ?? 80), ''] : [];
    const options = this.visibleOptions(command);
    const headingOf = (option: Option): string => option.helpGroupHeading ?? OWN_OPTIONS;
    const flagsWidth = this.padWidth(command, this);
    const optionLines = [...new Set(options.map(headingOf))].flatMap((heading) =>
      this.formatItemList(
        localize(heading),
        options
          .filter((option) => headingOf(option) === heading)
          .map((option) => this.formatItem(option.flags, flagsWidth, describe(option), this)),
        this,
      ),
    );
    const namesWidth = Math.max(...commands.map(([name]) => name.length));
    const commandLines = commands.map(([name, summary]) =>
      this.formatItem(name, namesWidth, localize(summary), this),
    );
    const exampleLines = examples.map((example) => `  ${command.name()} ${example}`);
    return [
      localize(usageOf(command)),
      '',
      ...paragraph(command.description()),
      ...this.formatItemList(t`Examples:`, exampleLines, this),
      ...paragraph(note),
      ...this.formatItemList(t`Commands, each with its own --help:`, commandLines, this),
      ...optionLines,
    ].join('\n');
  }

  override displayWidth(text: string): number {
    return displayWidth(text);
  }

  override boxWrap(text: string, width: number): string {
    const breakable = text.replace(BREAK_WITHOUT_SPACE, ZERO_WIDTH_SPACE);
    return super.boxWrap(breakable, width).replaceAll(ZERO_WIDTH_SPACE, '');
  }
}

function describe({ description, argChoices }: Option): string {
  const text = localize(description);
  return argChoices ? t`${text} (choices: ${argChoices.join(', ')})` : text;
}

export function defineHelp(command: Command, content: HelpContent): Command {
  command.createHelp = (): Help => new ExamplesFirstHelp(content);
  return command;
}

export function usageOf(command: Command): string {
  return msg`Usage: mcp-inspect ${[...command.name().split(' ').slice(1), command.usage()].join(' ')}`;
}

/** Call this last, so that these options end the help. */
export function withGeneralOptions(command: Command): Command {
  return withLanguageOption(command.optionsGroup(msg`General options:`)).helpOption(
    '-h, --help',
    msg`show this help`,
  );
}
