import { format, resolveConfig } from 'prettier';
import { HOSTS } from '@/lib/config/hosts';
import { OPERATORS } from '@/lib/filter/operators';
import { PROVIDERS } from '@/lib/model/providers';
import type { RuleInfo, Source } from '@/lib/problems/problem';
import { RULES_BY_TOPIC } from '@/lib/rules/table';
import { commandReference, officialFlagsReference } from './command-reference';

const MARK = '<!-- What follows is written by `npm run docs`. -->';

/** By page: its generated end. */
export const REFERENCE_PAGES: Record<string, () => string[] | Promise<string[]>> = {
  'docs/commands.md': commandReference,
  'docs/official-cli.md': officialFlagsReference,
  'docs/problems.md': ruleReference,
  'docs/configs.md': () => [
    [
      '| Host | Version tested | Files |',
      '|-|-|-|',
      ...HOSTS.map(
        ({ name, testedVersion = 'None', files }) =>
          `| ${name} | ${testedVersion} | ${files.map((file) => `\`${file}\``).join(', ') || 'None: paste its JSON'} |`,
      ),
    ].join('\n'),
  ],
  'docs/models.md': () => [
    [
      '| Provider | `--model` | Key | API | Base URL |',
      '|-|-|-|-|-|',
      ...PROVIDERS.map(
        ({ id, title, variables, api, baseUrl, isLocal }) =>
          `| ${title} | \`${id}/NAME\` | ${[...(isLocal ? ['None'] : []), ...variables.map((name) => `\`${name}\``)].join(' or ')} | ${api} | \`${baseUrl}\` |`,
      ),
    ].join('\n'),
  ],
  'docs/history.md': () => [
    [
      '| Operator | Example | Meaning | Values |',
      '|-|-|-|-|',
      ...OPERATORS.map(
        ({ key, example, help, values, isClosed }) =>
          `| \`${key}:\` | \`${key}:${example}\` | ${help} | ${isClosed ? values.join(', ') : ''} |`,
      ),
    ].join('\n'),
  ],
};

/** A page as it should be, given the text that it has. */
export async function renewed(path: string, text: string): Promise<string> {
  const parts = [text.split(MARK)[0], MARK, ...((await REFERENCE_PAGES[path]?.()) ?? [])];
  return format(parts.join('\n\n'), { ...(await resolveConfig(path)), filepath: path });
}

function ruleReference(): string[] {
  const sources = Object.values(RULES_BY_TOPIC).flatMap((rules) =>
    rules.flatMap((rule) => rule.sources),
  );
  const months = new Set(sources.flatMap(({ asOf }) => asOf ?? []).sort());
  return [
    `Sources that may change, such as a host's limits, were checked in ${[...months].join(' or ')}.`,
    ...Object.entries(RULES_BY_TOPIC).flatMap(([topic, rules]) => [
      `## ${topic}`,
      ...rules.flatMap(describeRule),
    ]),
  ];
}

function describeRule({ id, severity, message, fix, sources }: RuleInfo): string[] {
  const cited = sources.map(describeSource).join(' · ');
  return [`### ${id}`, `**${severity}**: ${escaped(message)}. ${escaped(fix)} ${cited}`];
}

function describeSource({ title, url }: Source): string {
  return url ? `[${title}](${url})` : title;
}

function escaped(text: string): string {
  return text.replace(/[\\_*[\]<$]/g, '\\$&');
}
