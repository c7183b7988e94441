import type { Json, JsonObject } from '@/lib/json/value';

/** Child fields are built on demand, so that a schema can be recursive. */
export type LazyField = () => Field;

export interface FieldBasics {
  /** A short name for the type: `string`, `Address`. */
  typeName: string;
  title: string | undefined;
  description: string | undefined;
  default: Json | undefined;
  examples: Json[];
  deprecated: boolean;
  nullable: boolean;
  /** Something odd about the schema that the user should know. */
  note: string | undefined;
  /** The schema with its references and `allOf` merged in, for bounds and formats. */
  keywords: JsonObject;
}

export interface Choice {
  value: Json;
  label: string;
}

export interface Property {
  key: string;
  required: boolean;
  field: LazyField;
}

export type FieldKind =
  | { kind: 'string' }
  | { kind: 'number'; integer: boolean }
  | { kind: 'boolean' }
  | { kind: 'enum'; choices: Choice[] }
  /** `extra` describes the values of undeclared keys, if the schema provides for them. */
  | { kind: 'object'; properties: Property[]; extra: LazyField | undefined }
  /** `item` describes the items after the tuple's `prefix`, if any are allowed. */
  | { kind: 'array'; prefix: LazyField[]; item: LazyField | undefined }
  | { kind: 'union'; branches: Field[] }
  /** No control fits; `note` says why. */
  | { kind: 'json' };

export type Field = FieldBasics & FieldKind;

export type FieldOf<Kind extends Field['kind']> = Extract<Field, { kind: Kind }>;
