import { use, useState, type ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Paged } from '@/components/ui/paged';
import { t, tAs } from '@/lib/i18n/text';
import { arrayAt, jsonEqual } from '@/lib/json/value';
import { blankValue } from '@/lib/schema/blank';
import type { Choice } from '@/lib/schema/field';
import { itemField, multipleChoices } from '@/lib/schema/layout';
import { addAndFocus } from './add-and-focus';
import { absentLabel, fieldName } from './control-attributes';
import { FormContext, type ControlProps } from './form-context';

/** The control in an array's own row: an Add item button, or the checkboxes of a multi-select. */
export function ArrayControl(props: ControlProps<'array'>): ReactElement {
  const { field, value, path, onChange } = props;
  const items = arrayAt(value) ?? [];
  const choices = multipleChoices(field, items);
  const canAdd = !choices && (field.item !== undefined || items.length < field.prefix.length);
  // All missing items of a tuple are added at once.
  const added = Array.from(
    { length: Math.max(1, field.prefix.length - items.length) },
    (_, offset) => items.length + offset,
  );
  const emptyState =
    value === undefined ? absentLabel(field) : value === null ? 'null' : t`[] (empty list)`;
  return (
    <div className="flex min-h-7 flex-wrap items-center gap-x-3">
      {choices && <Checkboxes {...props} choices={choices} />}
      {canAdd && (
        <Button
          look="link"
          onClick={() => {
            const blanks = added.map((index) => blankValue(itemField(field, index)));
            addAndFocus(() => {
              onChange([...items, ...blanks]);
            }, [...path, items.length]);
          }}
        >
          {t`+ Add item`}
          <span className="sr-only"> {tAs('after “Add item”')`to ${fieldName(path)}`}</span>
        </Button>
      )}
      {items.length === 0 && <span className="truncate text-[11px] text-muted">{emptyState}</span>}
    </div>
  );
}

function Checkboxes({
  value,
  path,
  onChange,
  choices,
}: ControlProps<'array'> & { choices: Choice[] }): ReactElement {
  const items = arrayAt(value) ?? [];
  return (
    <div role="group" aria-label={fieldName(path)} className="flex flex-wrap gap-x-3">
      {choices.map((choice, index) => {
        const others = items.filter((item) => !jsonEqual(item, choice.value));
        return (
          <Checkbox
            key={index}
            checked={others.length < items.length}
            onChange={(ticked) => {
              onChange(ticked ? [...others, choice.value] : others);
            }}
          >
            {choice.label}
          </Checkbox>
        );
      })}
    </div>
  );
}

export function ArrayRows({
  field,
  value,
  path,
  onChange,
}: ControlProps<'array'>): ReactElement | null {
  const { Row } = use(FormContext);
  // A row keeps its React key, and so its state, when an earlier row is removed.
  const [removedKeys, setRemovedKeys] = useState<number[]>([]);
  const keyOf = (index: number): number =>
    removedKeys.reduce((key, removed) => (removed <= key ? key + 1 : key), index);
  if (!Array.isArray(value) || multipleChoices(field, value)) return null;
  return (
    <Paged items={value} pageSize={50}>
      {(item, index) => (
        <Row
          key={keyOf(index)}
          label={index}
          field={itemField(field, index)}
          value={item}
          path={[...path, index]}
          // An array item cannot be absent, so a cleared input becomes an empty string.
          onChange={(next = '') => {
            onChange(value.with(index, next));
          }}
          onRemove={() => {
            setRemovedKeys([...removedKeys, keyOf(index)].sort((a, b) => a - b));
            onChange(value.toSpliced(index, 1));
          }}
        />
      )}
    </Paged>
  );
}
