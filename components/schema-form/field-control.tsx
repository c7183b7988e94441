import type { ReactElement } from 'react';
import { ArrayControl, ArrayRows } from './array-control';
import { BooleanControl } from './boolean-control';
import { EnumControl } from './enum-control';
import type { ControlProps } from './form-context';
import { NumberControl } from './number-control';
import { ObjectControl, ObjectRows } from './object-control';
import { StringControl } from './string-control';

export function FieldControl({ field, ...props }: ControlProps): ReactElement | null {
  switch (field.kind) {
    case 'string':
      return <StringControl field={field} {...props} />;
    case 'number':
      return <NumberControl field={field} {...props} />;
    case 'boolean':
      return <BooleanControl field={field} {...props} />;
    case 'enum':
      return <EnumControl field={field} {...props} />;
    case 'object':
      return <ObjectControl field={field} {...props} />;
    case 'array':
      return <ArrayControl field={field} {...props} />;
    default:
      return null;
  }
}

/** The rows inside an object or an array. */
export function ChildRows({ field, ...props }: ControlProps): ReactElement | null {
  if (field.kind === 'object') return <ObjectRows field={field} {...props} />;
  return field.kind === 'array' ? <ArrayRows field={field} {...props} /> : null;
}
