import { useMemo, useState } from 'react';
import { saveDraft, useDraft, type Draft } from '@/components/state/drafts';
import { messageOf } from '@/lib/errors';
import { stringifyJson, syntaxErrorIn, tryParseJson } from '@/lib/json/text';
import { objectAt, type Json } from '@/lib/json/value';
import { blankValue } from '@/lib/schema/blank';
import { describeSchema } from '@/lib/schema/describe';
import type { Field } from '@/lib/schema/field';

export interface Arguments {
  field: Field;
  /** The last value that parsed. */
  value: Json;
  /** What the JSON tab holds. */
  text: string;
  syntaxError: string | undefined;
  setValue: (value: Json) => void;
  setText: (text: string) => void;
  /** Puts other JSON, by default the blank form's, in place of all that was typed. */
  replace: (json?: string) => void;
  /** Set from a replacement until the next edit. Several in a row are undone together. */
  undo: (() => void) | undefined;
}

/** The one value that the Form and JSON tabs both edit. */
export function useArguments(key: string, schema: Json, initial?: Json): Arguments {
  const field = useMemo(() => describeSchema(schema), [schema]);
  const least = useMemo(() => objectAt(blankValue(field)) ?? {}, [field]);
  const blank = stringifyJson(initial ?? least, 2);
  const { json = blank, broken } = useDraft(key) ?? {};
  const value = useMemo(() => {
    const parsed = tryParseJson(json);
    return parsed === undefined ? {} : parsed;
  }, [json]);

  const [replaced, setReplaced] = useState<{ before: Draft; by: string }>();
  const typed = replaced?.by === json && broken === undefined ? replaced.before : undefined;

  return {
    field,
    value,
    text: broken ?? json,
    syntaxError: broken === undefined ? undefined : messageOf(syntaxErrorIn(broken)),
    setValue: (next) => {
      saveDraft(key, { json: stringifyJson(next, 2) });
    },
    replace: (next = blank) => {
      setReplaced({ before: typed ?? { json, broken }, by: next });
      saveDraft(key, { json: next });
    },
    undo:
      typed &&
      (() => {
        saveDraft(key, typed);
        setReplaced(undefined);
      }),
    setText: (text) => {
      saveDraft(key, syntaxErrorIn(text) === undefined ? { json: text } : { json, broken: text });
    },
  };
}
