import { createContext, type ComponentType, type ReactNode } from 'react';
import type { Json, JsonPath } from '@/lib/json/value';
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

export interface FormServices {
  /** Objects and arrays hold rows, and rows hold objects and arrays; this breaks the import cycle. */
  Row: ComponentType<RowProps>;
  /** Warnings by JSON Pointer. */
  warnings: ReadonlyMap<string, string[]>;
  complete?: Complete;
}

export const FormContext = createContext<FormServices>({ Row: () => null, warnings: new Map() });
