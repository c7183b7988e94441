import {
  applyEdits,
  findNodeAtLocation,
  modify,
  parseTree,
  type FormattingOptions,
} from 'jsonc-parser';
import { InputError } from '@/lib/errors';
import { unmaskNumbers } from '@/lib/json/exact-number';
import { JsoncDocument } from '@/lib/json/jsonc';
import { jsonEqual } from '@/lib/json/value';
import { quoted } from '@/lib/text/plain';
import { asJson, CHECKS_VERSION, type Check } from './check';
import { freeName } from './names';
import { readChecks } from './read';

/** Without `was` a check is added, and without `check` one is removed. */
export interface CheckEdit {
  was?: Check;
  check?: Check;
}

/** The file's text with one check changed. The other checks, and comments, stay as they were written. */
export function editChecks(
  text: string,
  fileName: string,
  { was, check }: CheckEdit,
  schemaPath?: string,
): string {
  const checks = readChecks(text, fileName);
  const index = was
    ? checks.findIndex((placed) => jsonEqual(asJson(placed.check), asJson(was)))
    : checks.length;
  if (index < 0) {
    throw new InputError(
      `The check "${was?.name ?? ''}" was changed or removed in ${fileName} meanwhile, so the file was left as it is. Pick the check again, or save yours as a new one.`,
    );
  }
  // Reports and the page's address know a check by its name. An older file may repeat one.
  const names = checks.map((placed) => placed.check.name);
  if (check && check.name !== was?.name && names.includes(check.name)) {
    throw new InputError(
      `${fileName} has a check named ${quoted(check.name)} already. Give this one another name, such as ${quoted(freeName(check.name, names))}.`,
    );
  }
  const formattingOptions = formattingOf(text);
  const set = (current: string, path: (string | number)[], value: unknown): string =>
    applyEdits(current, modify(current, path, value, { formattingOptions }));

  const empty = { $schema: schemaPath, version: CHECKS_VERSION, checks: [] };
  const frame =
    new JsoncDocument(text, fileName).value === undefined
      ? `${text.trim() && `${text}\n`}${JSON.stringify(empty, undefined, 2)}\n`
      : text;
  const edited = unmaskNumbers(
    set(check ? frame : withSpaceBeforeBracket(frame), ['checks', index], check),
  );
  // Throws if the edited text is invalid, so that it is never written.
  readChecks(edited, fileName);
  return edited;
}

/** When jsonc-parser removes the last item, it assumes that the character before `]` is whitespace. */
function withSpaceBeforeBracket(text: string): string {
  const root = parseTree(text);
  const list = root && findNodeAtLocation(root, ['checks']);
  const end = list ? list.offset + list.length - 1 : 0;
  return /\s/.test(text.charAt(end - 1)) ? text : `${text.slice(0, end)} ${text.slice(end)}`;
}

function formattingOf(text: string): FormattingOptions {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  return { insertSpaces: !indent.startsWith('\t'), tabSize: indent.length };
}
