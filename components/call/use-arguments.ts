import { useMemo, useState, type ComponentProps } from 'react';
import type { BrokenFields } from '@/components/schema-form/form-context';
import type { SchemaForm } from '@/components/schema-form/schema-form';
import { currentDraft, saveDraft, useDraft, type Draft } from '@/components/state/drafts';
import { messageOf } from '@/lib/errors';
import { stringifyJson, syntaxErrorIn, tryParseJson } from '@/lib/json/text';
import { at, objectAt, stringAt, type Json } from '@/lib/json/value';
import type { ItemRef } from '@/lib/problems/problem';
import { variablesIn } from '@/lib/protocol/template-variables';
import { blankValue } from '@/lib/schema/blank';
import { untouchedFields } from '@/lib/schema/broken-fields';
import { describeSchema } from '@/lib/schema/describe';
import { useBrokenFields } from './use-broken-fields';

export interface Arguments {
  /** The props that bind a `SchemaForm` to the value. */
  form: Pick<ComponentProps<typeof SchemaForm>, 'field' | 'value' | 'onChange' | 'broken'>;
  /** The last value that parsed. */
  value: Json;
  /** The JSON tab's text, which may be invalid. */
  text: string;
  syntaxError: string | undefined;
  brokenFields: BrokenFields;
  setText: (text: string) => void;
  /** Replaces all input with the given JSON, or by default with the blank form. */
  replace: (json?: string) => void;
  /** Undoes `replace`, until the next edit. Consecutive replacements are undone together. */
  undo: (() => void) | undefined;
}

/** What the item's form holds to make this request. */
export function argumentsIn(request: Json | undefined, { kind, address }: ItemRef): Json {
  if (kind === 'templates')
    return variablesIn(stringAt(request, 'params', 'uri') ?? '', address) ?? {};
  return at(request, 'params', 'arguments') ?? {};
}

/** The one value that the Form and JSON tabs both edit. It is `initial` until there is a draft. */
export function useArguments(key: string, schema: Json, initial?: Json): Arguments {
  const field = useMemo(() => describeSchema(schema), [schema]);
  const blank = useMemo(() => objectAt(blankValue(field)) ?? {}, [field]);
  const { json = stringifyJson(initial ?? blank, 2), broken } = useDraft(key) ?? {};
  const value = useMemo(() => {
    const parsed = tryParseJson(json);
    return parsed === undefined ? {} : parsed;
  }, [json]);
  const brokenFields = useBrokenFields(key, json);
  const isWhole = broken === undefined && brokenFields.fields.length === 0;

  const [replaced, setReplaced] = useState<{ before: Draft; by: string }>();
  const undoDraft = replaced?.by === json && isWhole ? replaced.before : undefined;

  const onChange = (next: Json): void => {
    const untouched = untouchedFields(currentDraft(key)?.brokenFields ?? [], value, next);
    saveDraft(key, { json: stringifyJson(next, 2), brokenFields: untouched });
  };

  return {
    form: { field, value, onChange, broken: brokenFields },
    value,
    text: broken ?? json,
    syntaxError: broken === undefined ? undefined : messageOf(syntaxErrorIn(broken)),
    brokenFields,
    replace: (next = stringifyJson(blank, 2)) => {
      setReplaced({ before: undoDraft ?? currentDraft(key) ?? { json }, by: next });
      saveDraft(key, { json: next });
    },
    undo:
      undoDraft &&
      (() => {
        saveDraft(key, undoDraft);
        setReplaced(undefined);
      }),
    setText: (text) => {
      saveDraft(key, syntaxErrorIn(text) === undefined ? { json: text } : { json, broken: text });
    },
  };
}
