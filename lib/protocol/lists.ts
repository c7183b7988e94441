import { msg } from '@/lib/i18n/text';
import {
  arrayAt,
  at,
  objectAt,
  stringAt,
  withKey,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import { GET_SKILL, SKILLS_EXTENSION } from './skills';

/** The lists of the protocol itself, which output names even for a server that has none of them. */
export const CORE_LIST_KINDS = ['tools', 'resources', 'templates', 'prompts'] as const;
export const LIST_KINDS = [...CORE_LIST_KINDS, 'skills'] as const;

export type CoreListKind = (typeof CORE_LIST_KINDS)[number];
export type ListKind = (typeof LIST_KINDS)[number];

interface ListDefinition {
  method: string;
  /** The result's key that holds the items. */
  key: string;
  capability: string;
  /** The extension that declares the list, in place of a capability. */
  extension?: string;
  /** The item's key that a request names it by. */
  addressKey: string;
  noun: string;
}

export const LISTS: Record<ListKind, ListDefinition> = {
  tools: {
    method: 'tools/list',
    key: 'tools',
    capability: 'tools',
    addressKey: 'name',
    noun: msg`tool`,
  },
  resources: {
    method: 'resources/list',
    key: 'resources',
    capability: 'resources',
    addressKey: 'uri',
    noun: msg`resource`,
  },
  templates: {
    method: 'resources/templates/list',
    key: 'resourceTemplates',
    capability: 'resources',
    addressKey: 'uriTemplate',
    noun: msg`template`,
  },
  prompts: {
    method: 'prompts/list',
    key: 'prompts',
    capability: 'prompts',
    addressKey: 'name',
    noun: msg`prompt`,
  },
  skills: {
    method: 'skills/list',
    key: 'skills',
    capability: 'skills',
    extension: SKILLS_EXTENSION,
    addressKey: 'uri',
    noun: msg`skill`,
  },
};

export function isDeclared(kind: ListKind, capabilities: Json | undefined): boolean {
  const { capability, extension } = LISTS[kind];
  return Boolean(
    extension ? at(capabilities, 'extensions', extension) : at(capabilities, capability),
  );
}

/** Whether a modern result of this method must have `ttlMs` and `cacheScope`. */
export function isCacheable(method: string): boolean {
  return (
    ['server/discover', 'resources/read', GET_SKILL].includes(method) ||
    listKindOf(method) !== undefined
  );
}

export function mapLists<T>(make: (kind: ListKind) => T): Record<ListKind, T> {
  return Object.fromEntries(LIST_KINDS.map((kind) => [kind, make(kind)])) as Record<ListKind, T>;
}

const KINDS_BY_METHOD = new Map(LIST_KINDS.map((kind) => [LISTS[kind].method, kind]));

export function listKindOf(method: string): ListKind | undefined {
  return KINDS_BY_METHOD.get(method);
}

const KINDS_BY_USE = new Map<string, ListKind>([
  ['tools/call', 'tools'],
  ['resources/read', 'resources'],
  ['prompts/get', 'prompts'],
]);

/** Whether a request with this method uses a tool, a resource or a prompt. */
export function isItemMethod(method: string): boolean {
  return KINDS_BY_USE.has(method);
}

/** The tool, resource or prompt that a request uses. */
export function itemAskedFor(
  method: string,
  params: Json | undefined,
): { kind: ListKind; address: string } | undefined {
  const kind = KINDS_BY_USE.get(method);
  const address = kind && stringAt(params, LISTS[kind].addressKey);
  return kind && address !== undefined ? { kind, address } : undefined;
}

/** The results of a list's pages, as the one result that would hold them all. */
export function mergePages(kind: ListKind, results: (Json | undefined)[]): JsonObject {
  const { key } = LISTS[kind];
  const items = results.flatMap((result) => arrayAt(result, key) ?? []);
  return { ...withKey(objectAt(results[0]) ?? {}, 'nextCursor', undefined), [key]: items };
}

/** A server's lists, each with its pages merged. A list that is not known is left out. */
export type Lists = Partial<Record<ListKind, JsonObject>>;

/** Output leaves out an extension's list unless it has items, as it did before the extension was known. */
export function isWorthNaming(kind: ListKind, list: JsonObject | undefined): boolean {
  const { extension, key } = LISTS[kind];
  return extension === undefined || Boolean(arrayAt(list, key)?.length);
}
