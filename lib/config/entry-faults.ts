// We read entries leniently, so that they can be tried. These checks show where a host is stricter.
import { msg } from '@/lib/i18n/text';
import { isObject, stringAt, type JsonObject } from '@/lib/json/value';
import type { ConfigFault } from '@/lib/target/spec';
import { joinedByOr } from '@/lib/text/conjunctions';
import type { ConfigEntry } from './config';
import type { Host } from './host';
import { LEADING_TILDE, COMMAND_WITH_ARGS } from './mistakes';

interface CheckedEntry extends ConfigEntry {
  entry: JsonObject;
  flat: JsonObject;
  host: Host;
  /** The environment variable references that were expanded, such as `${env:KEY}`. */
  expanded: string[];
}

type Finding = [detail: string, fix: string, kind?: ConfigFault['kind']];

const CHECKS: ((checked: CheckedEntry) => Finding | undefined)[] = [
  ({ root, host: { name, rootKey = 'mcpServers' } }) =>
    root.length === 0 || root.flatMap((key) => key.split('.')).includes(rootKey)
      ? undefined
      : [
          msg`${name} does not look for servers under "${root.join('.')}".`,
          msg`Move the entry under "${rootKey}".`,
        ],

  ({ name, host }) =>
    host.refusedInName && name.search(host.refusedInName) >= 0
      ? [
          msg`${host.name} refuses the server name "${name}".`,
          msg`Rename the entry, with only ASCII letters, digits, _ and -.`,
        ]
      : undefined,

  ({ entry: { command }, host: { name, commandIsList = false } }) => {
    if (command === undefined || Array.isArray(command) === commandIsList) return undefined;
    return commandIsList
      ? [
          msg`${name} needs a list as "command".`,
          msg`Write the program and its arguments as one list.`,
        ]
      : [
          msg`${name} does not accept a list as "command".`,
          msg`Write only the program as "command", and the rest as "args".`,
        ];
  },

  ({ entry, host: { name, needsBareCommand } }) =>
    needsBareCommand && COMMAND_WITH_ARGS.test(stringAt(entry, 'command') ?? '')
      ? [
          msg`${name} treats the whole "command" as a program's name, and finds no such program.`,
          msg`Write only the program as "command", and the rest as "args".`,
        ]
      : undefined,

  ({ entry, host }) => {
    const key = ['transport', 'command'].find((one) => isObject(entry[one]));
    return key === undefined || key === host.nestsUnder
      ? undefined
      : [
          msg`${host.name} does not accept an object as "${key}".`,
          msg`Put "command" and "args", or the URL, in the entry itself.`,
        ];
  },

  ({ entry, flat, host: { name, types = {}, strictType } }) => {
    const type = stringAt(entry, 'transport', 'type') ?? stringAt(entry, 'type');
    const isAccepted = type ? Object.values(types).includes(type) : strictType !== 'required';
    if (!strictType || isAccepted) return undefined;
    const meant = flat.command ? types.stdio : types[type === 'sse' ? 'sse' : 'http'];
    return [
      type
        ? msg`${name} refuses an entry with the type "${type}".`
        : msg`${name} refuses an entry with no "type".`,
      msg`Write "type": "${meant ?? ''}".`,
    ];
  },

  ({ flat, host: { name, assumesSse, types } }) => {
    if (!assumesSse || !flat.url || flat.httpUrl || (types && flat.type)) return undefined;
    return [
      msg`${name} treats this "url" as HTTP+SSE, but the server speaks Streamable HTTP.`,
      types?.http
        ? msg`Add "type": "${types.http}" to the entry.`
        : msg`Rename "url" to "httpUrl".`,
      'transport',
    ];
  },

  ({ flat, host }) => {
    const key = ['command', 'cwd'].find((one) => LEADING_TILDE.test(stringAt(flat, one) ?? ''));
    return key && host.expandsTilde === false
      ? [msg`${host.name} does not expand the ~ in "${key}".`, msg`Write the full path.`]
      : undefined;
  },

  ({ expanded, place, host: { nonExpandingVariant: literalIn } }) =>
    literalIn && expanded.length > 0 && !place.includes(literalIn.exceptUnder)
      ? [
          msg`${literalIn.program} does not fill in ${joinedByOr(expanded)}, and passes it on as text.`,
          msg`If you use ${literalIn.program}, write the value in its place.`,
        ]
      : undefined,
];

export function faultsIn(checked: CheckedEntry): ConfigFault[] {
  return CHECKS.flatMap((check) => {
    const found = check(checked);
    return found ? { kind: found[2] ?? 'entry', detail: found[0], fix: found[1] } : [];
  });
}
