export const LIST_KINDS = ['tools', 'resources', 'templates', 'prompts'] as const;

export type ListKind = (typeof LIST_KINDS)[number];

interface ListDefinition {
  method: string;
  /** The result's key that holds the items. */
  key: string;
  capability: string;
  noun: string;
}

export const LISTS: Record<ListKind, ListDefinition> = {
  tools: { method: 'tools/list', key: 'tools', capability: 'tools', noun: 'tool' },
  resources: {
    method: 'resources/list',
    key: 'resources',
    capability: 'resources',
    noun: 'resource',
  },
  templates: {
    method: 'resources/templates/list',
    key: 'resourceTemplates',
    capability: 'resources',
    noun: 'template',
  },
  prompts: { method: 'prompts/list', key: 'prompts', capability: 'prompts', noun: 'prompt' },
};

export function mapLists<T>(make: (kind: ListKind) => T): Record<ListKind, T> {
  return Object.fromEntries(LIST_KINDS.map((kind) => [kind, make(kind)])) as Record<ListKind, T>;
}
