import type { ReactElement } from 'react';
import { showNotice } from '@/components/state/notices';
import { Button } from '@/components/ui/button';
import { localize, msg, t } from '@/lib/i18n/text';
import type { Json } from '@/lib/json/value';
import { FRAME_LIMIT, MAX_FRAME_BYTES } from '@/lib/limits';
import type { Field } from '@/lib/schema/field';
import { formatMoment, holdsBase64 } from '@/lib/schema/formats';
import { fieldName } from './control-attributes';
import type { RowProps } from './form-context';
import { readBase64 } from '@/components/ui/read-base64';

/** Values that need a button, because an untouched control means that the field is absent. */
const EMPTY_VALUES: Partial<Record<Field['kind'], [label: string, value: Json]>> = {
  string: [msg`empty`, ''],
  array: [msg`empty`, []],
  boolean: ['false', false],
};

/** Buttons for the values that typing cannot produce, such as absent, null and empty. */
export function FieldActions({
  field,
  value,
  path,
  onChange,
  onRemove,
  branch,
}: RowProps & { branch: Field }): ReactElement {
  const isMap = branch.kind === 'object' && branch.properties.length === 0;
  const emptyValue = isMap ? ([msg`empty`, {}] as const) : EMPTY_VALUES[branch.kind];
  const isUnset = value === undefined || value === null;
  const takesFile = branch.kind === 'string' && holdsBase64(branch);

  const action = (label: string, act: () => void): ReactElement => (
    <Button look="quiet" className="h-7" onClick={act}>
      {label}
      <span className="sr-only"> {fieldName(path)}</span>
    </Button>
  );
  return (
    <div className="flex flex-wrap justify-end gap-x-2 @sm:justify-start">
      {formatMoment(branch, new Date(0)) &&
        action(t`now`, () => {
          onChange(formatMoment(branch, new Date()));
        })}
      {takesFile &&
        action(t`file`, () => {
          chooseFile().then(readWithinLimit).then(onChange, showNotice);
        })}
      {emptyValue &&
        isUnset &&
        !takesFile &&
        !('format' in branch.keywords) &&
        action(localize(emptyValue[0]), () => {
          onChange(emptyValue[1]);
        })}
      {field.nullable &&
        value !== null &&
        action('null', () => {
          onChange(null);
        })}
      {onRemove
        ? action(t`remove`, onRemove)
        : value !== undefined &&
          action(t`unset`, () => {
            onChange(undefined);
          })}
    </div>
  );
}

function chooseFile(): Promise<File> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement('input'), { type: 'file' });
    input.onchange = () => {
      if (input.files?.[0]) resolve(input.files[0]);
    };
    input.click();
  });
}

async function readWithinLimit(file: File): Promise<string> {
  if (file.size > MAX_FRAME_BYTES * 0.7)
    throw new Error(msg`${file.name} would pass ${FRAME_LIMIT} as base64. Choose a smaller file.`);
  return readBase64(file, file.name);
}
