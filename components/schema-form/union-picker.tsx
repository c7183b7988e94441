import { useState, type ReactElement } from 'react';
import { t } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { isNumber, type Json } from '@/lib/json/value';
import { blankValue, withTagRequired } from '@/lib/schema/blank';
import { bestBranch, branchLabels } from '@/lib/schema/branches';
import type { Field } from '@/lib/schema/field';
import { isOfKind } from '@/lib/schema/layout';
import { readNumberText } from '@/lib/schema/number-text';
import { showInvisible } from '@/lib/text/invisible';
import { absentLabel, fieldName } from './control-attributes';
import type { ControlProps } from './form-context';

interface Resolved {
  /** The props of a union's current branch, or the unchanged props of any other field. */
  props: ControlProps;
  picker?: ReactElement;
}

/** Resolves a union to the branch that is being edited, with the select that changes it. */
export function useBranch(props: ControlProps): Resolved {
  const { field, value, path, onChange, isEntry } = props;
  // A half-typed value may match another branch, so keep the choice until an outside change.
  const [choice, setChoice] = useState<{ index: number; wrote: string | undefined }>();
  // Each branch's last value, restored when the user switches back to that branch.
  const [lastValues, setLastValues] = useState<ReadonlyMap<number, Json | undefined>>(new Map());
  if (field.kind !== 'union') return { props };

  const isSet = value !== undefined && value !== null;
  const keepsChoice = choice && (!isSet || (choice.wrote ?? '""') === stringifyJson(value));
  const shown = isSet ? value : (field.default ?? undefined);
  const index = keepsChoice ? choice.index : shown === undefined ? 0 : bestBranch(field, shown);
  const branch = field.branches[index];
  if (!branch) return { props };

  const write = (chosen: number, next: Json | undefined): void => {
    setChoice({ index: chosen, wrote: next === undefined ? undefined : stringifyJson(next) });
    onChange(next);
  };
  // In a union of objects, the select is the field's only control, so it shows the unset state.
  const isOnlyControl = field.branches.every(({ kind }) => kind === 'object');
  const picker = (
    <select
      aria-label={isOnlyControl ? fieldName(path) : t`Type of ${fieldName(path)}`}
      className={isOnlyControl ? 'control px-1.5' : 'control w-24 shrink-0 px-1 text-xs text-muted'}
      data-absent={isOnlyControl && value === undefined ? '' : undefined}
      value={isOnlyControl && !isSet ? '' : `#${index}`}
      onChange={({ target }) => {
        const chosen = Number(target.value.slice(1));
        setLastValues(new Map([...lastValues, [index, value]]));
        const entered = field.branches[chosen] ?? branch;
        const next = lastValues.get(chosen) ?? carriedOver(value, entered);
        write(chosen, next === undefined && isEntry ? blankValue(entered) : next);
      }}
    >
      {isOnlyControl && !isSet && (
        <option value="">{value === null ? 'null' : absentLabel(field)}</option>
      )}
      {branchLabels(field).map((label, position) => (
        <option key={position} value={`#${position}`}>
          {showInvisible(label)}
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

/** The value for a newly chosen branch: the current value, converted if the branch accepts it. */
function carriedOver(value: Json | undefined, branch: Field): Json | undefined {
  if (branch.kind === 'object' || branch.kind === 'array')
    return blankValue(withTagRequired(branch));
  if (value === undefined || value === null) return value;
  const text = typeof value === 'string' || isNumber(value) ? String(value) : '';
  const converted = branch.kind === 'number' ? (readNumberText(text) ?? null) : text;
  return isOfKind(branch, converted) ? converted : undefined;
}
