import { visit } from 'jsonc-parser';
import type { JsonPath } from './value';

/** Where each member of one array or object begins in the text. An object's member begins at its key. */
export function memberOffsets(text: string, parent: JsonPath): Map<string | number, number> {
  const offsets = new Map<string | number, number>();
  const leadsToParent = (path: JsonPath): boolean =>
    path.every((step, index) => step === parent[index]);
  /** Returns whether to visit the value's members. */
  const onValue = (offset: number, path: JsonPath): boolean => {
    const step = path[parent.length];
    if (typeof step === 'number') offsets.set(step, offset);
    return leadsToParent(path);
  };
  const onBegin = (offset: number, ...rest: [number, number, number, () => JsonPath]): boolean =>
    onValue(offset, rest[3]());
  visit(
    text,
    {
      onObjectBegin: onBegin,
      onArrayBegin: onBegin,
      // The parser stops skipping a value's members only if it has these two handlers.
      onObjectEnd: () => undefined,
      onArrayEnd: () => undefined,
      onLiteralValue: (_value, offset, _length, _line, _column, pathOf) => {
        onValue(offset, pathOf());
      },
      onObjectProperty: (key, offset, _length, _line, _column, pathOf) => {
        if (pathOf().length === parent.length) offsets.set(key, offset);
      },
    },
    { allowTrailingComma: true },
  );
  return offsets;
}
