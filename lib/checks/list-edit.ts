import {
  applyEdits,
  findNodeAtLocation,
  modify,
  parseTree,
  type FormattingOptions,
} from 'jsonc-parser';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { unmaskNumbers } from '@/lib/json/exact-number';
import { JsoncDocument } from '@/lib/json/jsonc';
import { jsonEqual } from '@/lib/json/value';
import { quoted } from '@/lib/text/plain';
import { asJson, type ListEdit, type ListFormat, type Named } from './list-format';
import { readList } from './list-read';
import { freeName } from './names';

/** The file's text with one item changed. The other items, and comments, stay as they were written. */
export function editList<Item extends Named>(
  format: ListFormat<Item>,
  { text, fileName, schemaPath }: { text: string; fileName: string; schemaPath?: string },
  { was, item }: ListEdit<Item>,
): string {
  const { key, noun, version } = format;
  const items = readList(format, text, fileName).map((placed) => placed.item);
  const index = was ? items.findIndex((one) => jsonEqual(asJson(one), asJson(was))) : items.length;
  if (index < 0) {
    throw new InputError(
      msg`The ${noun} "${was?.name ?? ''}" was changed or removed in ${fileName} meanwhile, so the file was left as it is. Pick the ${noun} again, or save yours as a new one.`,
    );
  }
  // Reports and the page's address know an item by its name. An older file may repeat one.
  const names = items.map(({ name }) => name);
  if (item && item.name !== was?.name && names.includes(item.name)) {
    throw new InputError(
      msg`${fileName} has ${format.nounWithArticle} named ${quoted(item.name)} already. Give this one another name, such as ${quoted(freeName(item.name, names))}.`,
    );
  }
  const formattingOptions = formattingOf(text);
  const set = (current: string, path: (string | number)[], value: unknown): string =>
    applyEdits(current, modify(current, path, value, { formattingOptions }));

  const empty = { $schema: schemaPath, version, [key]: [] };
  const frame =
    new JsoncDocument(text, fileName).value === undefined
      ? `${text.trim() && `${text}\n`}${JSON.stringify(empty, undefined, 2)}\n`
      : text;
  const edited = unmaskNumbers(
    set(item ? frame : withSpaceBeforeBracket(frame, key), [key, index], item),
  );
  // Throws if the edited text is invalid, so that it is never written.
  readList(format, edited, fileName);
  return edited;
}

/** When jsonc-parser removes the last item, it assumes that the character before `]` is whitespace. */
function withSpaceBeforeBracket(text: string, key: string): string {
  const root = parseTree(text);
  const list = root && findNodeAtLocation(root, [key]);
  const end = list ? list.offset + list.length - 1 : 0;
  return /\s/.test(text.charAt(end - 1)) ? text : `${text.slice(0, end)} ${text.slice(end)}`;
}

function formattingOf(text: string): FormattingOptions {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  return { insertSpaces: !indent.startsWith('\t'), tabSize: indent.length };
}
