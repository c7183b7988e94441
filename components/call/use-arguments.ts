import { useMemo } from 'react';
import { saveDraft, useDraft } from '@/components/state/drafts';
import { messageOf } from '@/lib/errors';
import { parseJson, stringifyJson, tryParseJson } from '@/lib/json/text';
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
  clear: () => void;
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

  return {
    field,
    value,
    text: broken ?? json,
    syntaxError: broken === undefined ? undefined : syntaxErrorIn(broken),
    setValue: (next) => {
      saveDraft(key, { json: stringifyJson(next, 2) });
    },
    clear: () => {
      saveDraft(key, { json: blank });
    },
    setText: (text) => {
      saveDraft(key, syntaxErrorIn(text) === undefined ? { json: text } : { json, broken: text });
    },
  };
}

function syntaxErrorIn(text: string): string | undefined {
  try {
    parseJson(text);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
