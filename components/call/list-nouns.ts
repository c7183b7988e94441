import { t } from '@/lib/i18n/text';
import type { ListKind } from '@/lib/protocol/lists';

/** What a panel's items are called within a sentence. Templates are among the resources. */
export function itemsOfKind(kind: ListKind): string {
  return {
    tools: t`tools`,
    resources: t`resources`,
    templates: t`resources`,
    prompts: t`prompts`,
    skills: t`skills`,
  }[kind];
}
