import { useMemo, type ReactElement } from 'react';
import { jsonEqual, type Json } from '@/lib/json/value';
import { showInvisible } from '@/lib/text/invisible';
import { absentLabel, useControlAttributes } from './control-attributes';
import { EnumSearch } from './enum-search';
import type { ControlProps } from './form-context';

/** A select puts all of its options in the page, so more than these are searched instead. */
const MAX_SELECT_OPTIONS = 1000;

export function EnumControl(props: ControlProps<'enum'>): ReactElement {
  const { field, value, onChange, isEntry } = props;
  const attributes = useControlAttributes(props);
  const { choices } = field;
  const absent = isEntry ? undefined : absentLabel(field);
  const offersNull = field.nullable || value === null;
  const { options, labels } = useMemo(() => {
    const all: { value: Json | undefined; label: string }[] = [
      ...(absent === undefined ? [] : [{ value: undefined, label: absent }]),
      ...choices,
      ...(offersNull ? [{ value: null, label: 'null' }] : []),
    ];
    return { options: all, labels: all.map(({ label }) => label) };
  }, [absent, choices, offersNull]);

  // An option's value is text, so the choice is found by position, and keeps its JSON type.
  const chosen = options.findIndex((option) => jsonEqual(option.value, value));
  const choose = (index: number): void => {
    onChange(options[index]?.value);
  };
  if (choices.length > MAX_SELECT_OPTIONS) {
    return (
      <EnumSearch
        {...attributes}
        labels={labels}
        chosen={chosen}
        isAbsent={value === undefined}
        onChoose={choose}
      />
    );
  }
  return (
    <select
      {...attributes}
      className="control px-1.5"
      value={`#${chosen}`}
      onChange={({ target }) => {
        choose(target.selectedIndex);
      }}
    >
      {labels.map((label, index) => (
        <option key={index} value={`#${index}`}>
          {showInvisible(label)}
        </option>
      ))}
    </select>
  );
}
