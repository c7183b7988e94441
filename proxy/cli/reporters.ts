import { relative } from 'node:path';
import { Option, type Command } from 'commander';
import { asPlainText } from '@/lib/checks/reporters/text';
import { inEnglish, msg } from '@/lib/i18n/text';
import { terminalSafeJson } from '@/lib/json/text';
import { ciCommands } from '@/lib/text/ci-commands';
import type { Line } from '@/lib/text/styled';
import { writeOutput } from './output-file';
import { print } from './terminal';

const REPORTER_NAMES = ['text', 'json', 'junit', 'github'] as const;

export interface Reporters<Report> {
  text: (report: Report) => Line[];
  junit: (report: Report) => string;
  github: (report: Report) => string;
}

export interface ReportFlags {
  reporter?: (typeof REPORTER_NAMES)[number];
  output?: string;
  json?: boolean;
}

export function addReportOptions(command: Command): void {
  command
    .optionsGroup(msg`Report options:`)
    .addOption(
      new Option('--reporter <name>', msg`how to report (default: text)`)
        .choices(REPORTER_NAMES)
        .conflicts('json'),
    )
    .option('--output <file>', msg`write the report to this file, and the text report to stdout`);
}

export function printReport<Report>(
  report: Report,
  { text, junit, github }: Reporters<Report>,
  { json, reporter = json ? 'json' : 'text', output }: ReportFlags,
): void {
  const write = {
    text: () => text(report),
    json: () => [[terminalSafeJson(JSON.stringify(report, undefined, 2))]],
    junit: () => [[junit(report)]],
    github: () => [ciCommands(github(report))],
  }[reporter];
  print(reporter === 'text' || output !== undefined ? text(report) : inEnglish(write));
  if (output !== undefined) writeOutput(output, msg`report`, asPlainText(inEnglish(write)));
}

/** An annotation's path is relative to the repository root, but a job may run in a subfolder. */
export function fromRepositoryRoot(path: string | undefined): string | undefined {
  return path && relative(process.env.GITHUB_WORKSPACE ?? '.', path);
}
