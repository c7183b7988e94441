import { createContext, type ComponentType, type ReactNode } from 'react';
import type { Json, JsonPath } from '@/lib/json/value';
import type { BrokenField } from '@/lib/schema/broken-fields';
import type { Field, FieldOf } from '@/lib/schema/field';

/** The props of every control. An undefined `value` means that the field will not be sent. */
export interface ControlProps<Kind extends Field['kind'] = Field['kind']> {
  field: FieldOf<Kind>;
  value: Json | undefined;
  path: JsonPath;
  onChange: (value: Json | undefined) => void;
  /** Whether this is an array item or a map entry, which always has a value. */
  isEntry?: boolean;
}

export interface RowProps extends ControlProps {
  label: ReactNode;
  required?: boolean;
  /** Set for an array item or a map entry, which can be removed but not unset. */
  onRemove?: () => void;
}

/** The server's suggestions for an argument, given what has been typed. */
export type Complete = (name: string, typed: string) => Promise<string[]>;

/** The JSON boxes whose text does not parse. While there is one, the form cannot be sent. */
export interface BrokenFields {
  fields: BrokenField[];
  /** With no text, the field shows its last valid value again. */
  set: (path: JsonPath, typed: string | undefined) => void;
  /** Returns true, and points to the field, if one is broken. Call it before sending the form. */
  refuse: () => boolean;
  wasRefused: boolean;
}

export interface FormServices {
  /** Objects and arrays hold rows, and rows hold objects and arrays; this breaks the import cycle. */
  Row: ComponentType<RowProps>;
  /** Warnings by JSON Pointer. */
  warnings: ReadonlyMap<string, string[]>;
  broken: Pick<BrokenFields, 'fields' | 'set'>;
  complete?: Complete;
}

export const FormContext = createContext<FormServices>({
  Row: () => null,
  warnings: new Map(),
  broken: { fields: [], set: () => undefined },
});
