import {
  addFormats,
  Ajv,
  AjvJsonSchemaValidator,
} from '@modelcontextprotocol/client/validators/ajv';
import { appendTo } from '@/lib/append-to';
import { messageOf } from '@/lib/errors';
import {
  arrayAt,
  objectAt,
  stringAt,
  withPlainNumbers,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import type { Subschema } from '@/lib/schema/subschemas';
import { withoutKeywords } from '@/lib/schema/without-keywords';
import { CLIENTS, type ClientName } from './clients';

/** All validators treat these keywords the same way, in every dialect. */
const SIMPLE_KEYWORD =
  /^(?:\$schema|type|title|description|default|examples|properties|required|additionalProperties|items|anyOf|enum|const|(?:min|max)(?:imum|Length|Items)|x-.*)$/;

/** Ajv also compiles these keywords whenever they are well formed, but may interpret them differently. */
const COMPILING_KEYWORD =
  /^(?:\$ref|\$defs|definitions|format|pattern|allOf|oneOf|prefixItems|uniqueItems|propertyNames|multipleOf|exclusiveM(?:in|ax)imum)$/;
const DEFINITION = /^#\/(?:\$defs|definitions)\/[\w.-]+$/;

/** Why some clients refuse a schema or a value, in their validator's words. */
export interface Refusal {
  clients: ClientName[];
  reason: string;
}

type Validate = (value: Json) => string | undefined;

/** Whether a schema is so simple that the clients' validators can find nothing that ours misses. */
export function isSimple(parts: Subschema[]): boolean {
  return parts.every(
    ({ schema }) =>
      Object.keys(schema).every((keyword) => SIMPLE_KEYWORD.test(keyword)) &&
      !Array.isArray(schema.items) &&
      // Ajv treats an inherited property, such as `constructor`, as present.
      !Object.keys(objectAt(schema, 'properties') ?? {}).some((key) => key in Object.prototype),
  );
}

/**
 * Whether a well-formed schema is sure to compile, as nearly all from zod and pydantic are. This
 * lets a rule skip compiling, which takes milliseconds for each tool in a list.
 */
export function isSureToCompile(parts: Subschema[]): boolean {
  return parts.every(({ schema, holder }) => {
    const reference = stringAt(schema, '$ref');
    const isAlias = holder === '$defs' || holder === 'definitions';
    return (
      Object.keys(schema).every((key) => SIMPLE_KEYWORD.test(key) || COMPILING_KEYWORD.test(key)) &&
      !Array.isArray(schema.items) &&
      arrayAt(schema, 'enum')?.length !== 0 &&
      (reference === undefined || (DEFINITION.test(reference) && !isAlias))
    );
  });
}

/** The validators that the TypeScript clients use for output schemas. Each caches its schemas. */
export class TypeScriptValidators {
  /** Version 1 reads every schema as draft-07, with these options. */
  private readonly draft7 = new Ajv({ strict: false, validateSchema: false, allErrors: true });
  private readonly version1 = new AjvJsonSchemaValidator(this.draft7);
  private readonly version2 = new AjvJsonSchemaValidator();

  constructor() {
    // The SDK's declaration of this function has no type.
    (addFormats as (ajv: unknown) => void)(this.draft7);
  }

  /** Throws what the client would throw on this schema. */
  compile(client: ClientName, schema: JsonObject): Validate {
    // Ajv ignores a format that it does not know, but prints a warning.
    const quiet = withoutKeywords(
      schema,
      (keyword, value) =>
        keyword === 'format' && typeof value === 'string' && !(value in this.draft7.formats),
    );
    const validator = client === CLIENTS.typescript1 ? this.version1 : this.version2;
    const validate = validator.getValidator(withPlainNumbers(quiet) as JsonObject);
    return (value) => validate(withPlainNumbers(value)).errorMessage;
  }
}

/** Groups clients by the reason that `ask` returns. An error that `ask` throws is a reason too. */
export function refusalsBy(
  clients: ClientName[],
  ask: (client: ClientName) => string | undefined,
): Refusal[] {
  const byReason = new Map<string, ClientName[]>();
  for (const client of clients) {
    const reason = reasonOf(() => ask(client));
    if (reason !== undefined) appendTo(byReason, reason, client);
  }
  return [...byReason].map(([reason, refusing]) => ({ clients: refusing, reason }));
}

function reasonOf(ask: () => string | undefined): string | undefined {
  try {
    return ask();
  } catch (error) {
    return messageOf(error);
  }
}
