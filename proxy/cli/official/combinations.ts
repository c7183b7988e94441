import { InputError } from '@/lib/errors';
import type { OfficialFlags } from './arguments';

export const READING_METHODS = ['servers/list', 'servers/show'];
const WRITING_METHODS = ['servers/add', 'servers/edit', 'servers/remove'];

/** Refuses a flag that would have no effect, and a method that would change the official catalog. */
export function checkCombinations(flags: OfficialFlags): void {
  const { method = '', strict, appInfo, verify, output } = flags;
  if (WRITING_METHODS.includes(method))
    throw new InputError(
      `--cli has no ${method}, because mcp-inspect does not write the official Inspector's catalog. Edit that JSON file, and pass it with --config. To keep a server in mcp-inspect, run mcp-inspect TARGET and choose "Edit or save this server…". Its start page edits, renames and forgets saved servers.`,
    );
  const methodIs = (...methods: string[]): boolean => methods.includes(method);
  const connects = !methodIs(...READING_METHODS);
  const needs: [flag: string, value: unknown, isMet: unknown, need: string][] = [
    [
      '--strict',
      strict,
      methodIs('tools/list') && !appInfo,
      '--method tools/list, without --app-info',
    ],
    [
      '--app-info',
      appInfo,
      methodIs('tools/list', 'tools/call') || !connects,
      '--method tools/list or tools/call',
    ],
    ['--advertise-apps', flags.advertiseApps, connects, 'a method that connects to a server'],
    [
      '--verify',
      verify,
      methodIs('skills/list', 'skills/get'),
      '--method skills/list or skills/get',
    ],
    ['--require-digests', flags.requireDigests, verify, '--verify'],
    ['--skill-catalog-max-skills', flags.skillCatalogMaxSkills, verify, '--verify'],
    ['--skill-catalog-max-bytes', flags.skillCatalogMaxBytes, verify, '--verify'],
    ['--rename', flags.rename, false, '--method servers/edit, which mcp-inspect does not have'],
    ['--output-format', flags.outputFormat, output, '--output'],
    [
      '--output',
      output,
      connects && !appInfo && !verify,
      "a server's result. To keep this report, redirect stdout",
    ],
  ];
  const unmet = needs.find(([, value, isMet]) => value !== undefined && !isMet);
  if (unmet) throw new InputError(`${unmet[0]} needs ${unmet[3]}.`);
}
