import { useState, type ReactElement } from 'react';
import { stringifyJson } from '@/lib/json/text';
import { isNumber, type Json } from '@/lib/json/value';
import { blankValue, withTagRequired } from '@/lib/schema/blank';
import { bestBranch, branchLabels } from '@/lib/schema/branches';
import type { Field } from '@/lib/schema/field';
import { isOfKind } from '@/lib/schema/layout';
import { readNumberText } from '@/lib/schema/number-text';
import { absentLabel, fieldName } from './control-attributes';
import type { ControlProps } from './form-context';

interface Resolved {
  /** For a union, those of its current branch; for any other field, its own. */
  props: ControlProps;
  picker?: ReactElement;
}

/** Resolves a union to the branch that is being edited, with the select that changes it. */
export function useBranch(props: ControlProps): Resolved {
  const { field, value, path, onChange, isEntry } = props;
  // A half-typed value may suit another branch better, so the choice holds while its own edits last.
  const [choice, setChoice] = useState<{ index: number; wrote: string | undefined }>();
  // What each branch held when it was left, for coming back to it.
  const [left, setLeft] = useState<ReadonlyMap<number, Json | undefined>>(new Map());
  if (field.kind !== 'union') return { props };

  const isSet = value !== undefined && value !== null;
  const holds = choice && (!isSet || (choice.wrote ?? '""') === stringifyJson(value));
  const shown = isSet ? value : (field.default ?? undefined);
  const index = holds ? choice.index : shown === undefined ? 0 : bestBranch(field, shown);
  const branch = field.branches[index];
  if (!branch) return { props };

  const write = (chosen: number, next: Json | undefined): void => {
    setChoice({ index: chosen, wrote: next === undefined ? undefined : stringifyJson(next) });
    onChange(next);
  };
  // Objects have no control of their own, so their select is the field, and can be unset.
  const isTheControl = field.branches.every(({ kind }) => kind === 'object');
  const picker = (
    <select
      aria-label={isTheControl ? fieldName(path) : `Type of ${fieldName(path)}`}
      className={isTheControl ? 'control px-1.5' : 'control w-24 shrink-0 px-1 text-xs text-muted'}
      data-absent={isTheControl && value === undefined ? '' : undefined}
      value={isTheControl && !isSet ? '' : `#${index}`}
      onChange={({ target }) => {
        const chosen = Number(target.value.slice(1));
        setLeft(new Map([...left, [index, value]]));
        const entered = field.branches[chosen] ?? branch;
        const next = left.get(chosen) ?? carriedOver(value, entered);
        write(chosen, next === undefined && isEntry ? blankValue(entered) : next);
      }}
    >
      {isTheControl && !isSet && (
        <option value="">{value === null ? 'null' : absentLabel(field)}</option>
      )}
      {branchLabels(field).map((label, position) => (
        <option key={position} value={`#${position}`}>
          {label}
        </option>
      ))}
    </select>
  );
  const branchProps: ControlProps = {
    ...props,
    field: { ...withTagRequired(branch), default: field.default },
    onChange: (next) => {
      write(index, next);
    },
  };
  return { props: branchProps, picker };
}

/** The value for a newly chosen branch: what was typed, if it can stand there. */
function carriedOver(value: Json | undefined, branch: Field): Json | undefined {
  if (branch.kind === 'object' || branch.kind === 'array')
    return blankValue(withTagRequired(branch));
  if (value === undefined || value === null) return value;
  const text = typeof value === 'string' || isNumber(value) ? String(value) : '';
  const converted = branch.kind === 'number' ? (readNumberText(text) ?? null) : text;
  return isOfKind(branch, converted) ? converted : undefined;
}
