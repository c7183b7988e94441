import { parseTemplate } from 'url-template';
import { asText } from '@/lib/json/as-text';
import { arrayAt, at, isObject, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { wellFormed } from '@/lib/text/plain';

// Converts the arguments of prompts and resource templates to JSON Schema, so that they can use
// the same form as a tool.

export function promptSchema(prompt: JsonObject): JsonObject {
  const named = (arrayAt(prompt, 'arguments') ?? []).filter(isObject).flatMap((argument) => {
    const { name, required, ...annotations } = argument;
    return typeof name === 'string' ? { name, required, annotations } : [];
  });
  return {
    type: 'object',
    properties: Object.fromEntries(
      named.map(({ name, annotations }) => [name, { ...annotations, type: 'string' }]),
    ),
    required: named.filter(({ required }) => required === true).map(({ name }) => name),
  };
}

export function templateSchema(template: string): JsonObject {
  const variables = Array.from(template.matchAll(/\{([+#./;?&]?)([^{}]+)\}/g)).flatMap(
    ([, operator = '', list = '']) =>
      list.split(',').map((variable) => ({
        name: variable.replace(/\*$|:\d+$/, ''),
        // With these operators, the URI is still complete if the variable is unset.
        required: !/[#;?&]/.test(operator),
        schema: variable.endsWith('*') && operator !== '' ? STRING_OR_LIST : { type: 'string' },
      })),
  );
  return {
    type: 'object',
    properties: Object.fromEntries(variables.map(({ name, schema }) => [name, schema])),
    required: variables.filter(({ required }) => required).map(({ name }) => name),
  };
}

const STRING_OR_LIST: JsonObject = { type: ['string', 'array'], items: { type: 'string' } };

/** The URI for a template's variables. A blank variable counts as unset. */
export function expandTemplate(template: string, variables: Json): string {
  const text = (value: Json): string => wellFormed(asText(value));
  const set = Object.keys(isObject(variables) ? variables : {}).flatMap((name) => {
    const value = at(variables, name) ?? '';
    return value === ''
      ? []
      : [[name, Array.isArray(value) ? value.map(text) : text(value)] as const];
  });
  const values = Object.assign(
    Object.create(null) as Record<string, string>,
    Object.fromEntries(set),
  );
  // The text between expressions stays as the server wrote it, since servers match it literally.
  return template.replace(/\{[^{}]+\}/g, (expression) =>
    parseTemplate(withPrefixesInUnits(wellFormed(expression), values))
      .expand(values)
      // In `{+path}`, the library leaves the text around a stray `%` unencoded.
      .replace(/%(?![\da-f]{2})|[^%[\]]+/gi, encodeURI),
  );
}

/** A prefix such as `{name:3}` counts characters. The library counts UTF-16 units, and throws on half an emoji. */
function withPrefixesInUnits(expression: string, values: JsonObject): string {
  return expression.replace(
    /(^\{[+#./;?&]?|,)([^,:*]*):(\d+)/g,
    (_, lead: string, name: string, count: string) => {
      const kept = Array.from(stringAt(values, name) ?? '').slice(0, Number(count));
      return `${lead}${name}:${kept.join('').length}`;
    },
  );
}
