import { isObject, stringAt, withKey, type Json, type JsonObject } from '@/lib/json/value';
import type { Fault } from '@/lib/schema/fault';
import { subschemasOf } from '@/lib/schema/subschemas';
import { createValidator } from '@/lib/schema/validate';
import { withoutKeywords } from '@/lib/schema/without-keywords';
import { CLIENTS, typescriptClients, type ClientName } from './clients';
import { isSimple, refusalsBy, TypeScriptValidators, type Refusal } from './typescript-validators';

/** A format is only an annotation, and `nullable` belongs to OpenAPI. */
const NEVER_ASSERTED = ['format', 'nullable'];
const SINCE_2019 = [
  'prefixItems',
  'unevaluatedItems',
  'unevaluatedProperties',
  'dependentRequired',
  'dependentSchemas',
  'minContains',
  'maxContains',
];

export interface OutputVerdict {
  /** Undefined if the tool has no `outputSchema`, or the result is an error. */
  faults: Fault[] | 'missing' | 'unchecked' | undefined;
  /** The clients that refuse the value, although our validator found no fault in it. */
  refusals: Refusal[];
}

type Check = (value: Json) => string | undefined;

/**
 * Validates one tool's results against its `outputSchema`: first as JSON Schema and the Python
 * clients do, then as the TypeScript clients do. A schema can make any method here run forever.
 */
export class OutputValidator {
  private findFaults: ((value: Json) => Fault[]) | undefined;
  private readonly isSimple: boolean;
  private checks: Map<ClientName, Check> | undefined;

  constructor(private readonly schema: JsonObject) {
    this.isSimple = isSimple(subschemasOf(schema, []));
  }

  validate(value: Json, isModern: boolean): OutputVerdict {
    const faults = this.faultsIn(value);
    if (!faults)
      return {
        faults: 'unchecked',
        refusals: this.refusalsOf(typescriptClients(isModern), value, isModern),
      };
    if (faults.length > 0 || this.isSimple) return { faults, refusals: [] };
    const refusals = this.refusalsOf(typescriptClients(isModern), value, isModern);
    // Ajv checks formats. If that is why it refused the value, our validator can give the path.
    const formatFaults = refusals.length > 0 ? createValidator(this.schema)(value) : [];
    return { faults: formatFaults, refusals: formatFaults.length > 0 ? [] : refusals };
  }

  /** An error result need not match the schema, but the TypeScript 1.x client checks it anyway. */
  validateError(value: Json, isModern: boolean): OutputVerdict {
    return {
      faults: undefined,
      refusals: isModern ? [] : this.refusalsOf([CLIENTS.typescript1], value, false),
    };
  }

  /** Undefined if the schema is broken, or its references form a loop. */
  private faultsIn(value: Json): Fault[] | undefined {
    try {
      this.findFaults ??= createValidator(assertionsOf(this.schema));
      return this.findFaults(value);
    } catch {
      return undefined;
    }
  }

  private refusalsOf(clients: ClientName[], value: Json, isModern: boolean): Refusal[] {
    // The clients' parser of legacy results drops this key before they validate.
    const parsed = !isModern && isObject(value) ? withKey(value, '__proto__', undefined) : value;
    const checks = (this.checks ??= compileAll(this.schema));
    return refusalsBy(clients, (client) => checks.get(client)?.(parsed));
  }
}

/** Removes the keywords that our validator would enforce, but the schema's dialect does not. */
function assertionsOf(schema: JsonObject): JsonObject {
  const isOlder = stringAt(schema, '$schema')?.startsWith('http://json-schema.org/draft-');
  const ignored = isOlder ? [...NEVER_ASSERTED, ...SINCE_2019] : NEVER_ASSERTED;
  return withoutKeywords(schema, (keyword) => ignored.includes(keyword));
}

function compileAll(schema: JsonObject): Map<ClientName, Check> {
  const validators = new TypeScriptValidators();
  const checks = new Map<ClientName, Check>();
  for (const client of typescriptClients(false)) {
    try {
      checks.set(client, validators.compile(client, schema));
    } catch {
      // The rules for definitions report a schema that does not compile.
    }
  }
  return checks;
}
