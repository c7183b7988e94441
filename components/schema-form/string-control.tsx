import clsx from 'clsx';
import { use, type ReactElement } from 'react';
import { localize } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import { formatSample } from '@/lib/schema/formats';
import { formatCount } from '@/lib/text/units';
import { CompletingInput } from './completing-input';
import { placeholderFor, useControlAttributes } from './control-attributes';
import { FormContext, type ControlProps } from './form-context';

const MAX_ROWS = 12;
/** Browsers take seconds to lay out a longer textarea, such as one with a file in base64. */
const MAX_EDITABLE_LENGTH = 200_000;

export function StringControl(props: ControlProps<'string'>): ReactElement {
  const { field, value, path, onChange } = props;
  const { complete } = use(FormContext);
  const text = stringAt(value) ?? '';
  const attributes = {
    ...useControlAttributes(props),
    placeholder: placeholderFor(props, formatSample(field)),
    spellCheck: false,
    className: clsx('control', value === null && 'placeholder:font-mono placeholder:text-number'),
  };

  if (text.length > MAX_EDITABLE_LENGTH) {
    return (
      <input
        {...attributes}
        readOnly
        value={`${text.slice(0, 16)}… ${localize(formatCount(text.length, 'character'))}`}
      />
    );
  }
  const box = {
    ...attributes,
    className: clsx(
      attributes.className,
      'field-sizing-content max-h-64 resize-none placeholder:truncate',
    ),
    rows: Math.min(text.split('\n').length, MAX_ROWS),
  };
  if (complete && path.length === 1) {
    return (
      <CompletingInput
        {...box}
        text={text}
        onText={onChange}
        complete={(typed) => complete(String(path[0]), typed)}
      />
    );
  }
  return (
    <textarea
      {...box}
      value={text}
      onChange={({ target }) => {
        onChange(target.value);
      }}
    />
  );
}
