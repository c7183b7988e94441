import { useMemo, type ReactElement } from 'react';
import { localize, t } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { stringAt, type Json } from '@/lib/json/value';
import { estimateTokens } from '@/lib/model/tokens';
import { TOOL_FORMS } from '@/lib/model/tool-forms';
import type { Item } from '@/lib/protocol/items';
import { formatCount } from '@/lib/text/units';
import { PROMPT_STYLE, useModelViewSettings } from './model-view-settings';

/** Estimates how many tokens the tool's definition adds to each request to a model. */
export function ToolTokens({ tool: { definition } }: { tool: Item }): ReactElement {
  // The prompt's instructions are paid for once, and not by each tool.
  const api = useModelViewSettings(({ api }) => (api === PROMPT_STYLE ? 'OpenAI' : api));
  const value = useMemo(() => TOOL_FORMS[api](definition), [api, definition]);
  return (
    <span
      className="ml-auto text-muted"
      title={t`An estimate of what this definition adds to each request to a model`}
    >
      <TokenCount value={value} />
    </span>
  );
}

export function TokenCount({ value }: { value: Json }): string {
  const tokens = useMemo(() => estimateTokens(stringAt(value) ?? stringifyJson(value)), [value]);
  return `≈ ${localize(formatCount(tokens, 'token'))}`;
}
