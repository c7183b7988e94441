import type { Line } from './styled';

/** GitHub Actions, Azure Pipelines and TeamCity obey these anywhere in a line of a job's output. */
const BRACKETED = /##(?=(?:vso|teamcity)?\[)/gi;
/** GitHub Actions obeys these at the start of a line. `::1` and `::std::move` are no commands. */
const LEADING =
  /^([^\S\n\u2028\u2029]*:)(?=:(?:error|warning|notice|debug|echo|(?:end)?group|(?:add|set|save|stop|remove|internal)-[\w-]+)(?: |::))/gim;

/** Puts a space into each command that a CI runner would obey. */
export function withoutCiCommands(text: string): string {
  return text.replace(BRACKETED, '## ').replace(LEADING, '$1 ');
}

/** The same for JSON, whose value must not change. */
export function jsonWithoutCiCommands(json: string): string {
  return json.replace(BRACKETED, '#\\u0023');
}

/** Makes a printed line inert, unless it holds commands of our own. */
export function inertLine(line: Line, printed: string): string {
  const isOurs = line.some((span) => typeof span !== 'string' && span.isCiCommand);
  return isOurs ? printed : withoutCiCommands(printed);
}

/** A line whose commands are meant. Any text from a server in it must be inert already. */
export function ciCommands(text: string): Line {
  return [{ text, style: 'dim', isCiCommand: true }];
}
