import { useMemo, type ReactElement } from 'react';
import { create } from 'zustand';
import { Checkbox } from '@/components/ui/checkbox';
import { JsonTree } from '@/components/ui/json-tree';
import { stringifyJson } from '@/lib/json/text';
import type { Json } from '@/lib/json/value';
import { MODEL_APIS, type ModelApi } from '@/lib/model/function-calling';
import { estimateTokens } from '@/lib/model/tokens';
import type { Item } from '@/lib/protocol/items';
import { formatCount } from '@/lib/text/units';

const useChoice = create<{ api: ModelApi; isWholeList: boolean }>(() => ({
  api: 'OpenAI',
  isWholeList: false,
}));

export function ModelView({ tool, tools }: { tool: Item; tools: Item[] }): ReactElement {
  const { api, isWholeList } = useChoice();
  const value = useMemo(() => {
    const declare = ({ definition }: Item): Json => MODEL_APIS[api](definition);
    return isWholeList ? tools.map(declare) : declare(tool);
  }, [api, isWholeList, tool, tools]);
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-x-3 px-3.5 pt-2">
        <select
          aria-label="API"
          className="control w-28 px-1.5"
          value={api}
          onChange={({ target }) => {
            useChoice.setState({ api: target.value as ModelApi });
          }}
        >
          {Object.keys(MODEL_APIS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <Checkbox
          checked={isWholeList}
          onChange={(checked) => {
            useChoice.setState({ isWholeList: checked });
          }}
        >
          Whole list
        </Checkbox>
        <span className="ml-auto text-muted">
          <TokenCount value={value} /> (an estimate)
        </span>
      </div>
      <JsonTree key={`${api} ${isWholeList}`} label="What the model receives" value={value} />
    </>
  );
}

/** Estimates how many tokens the tool's definition adds to each request to a model. */
export function ToolTokens({ tool: { definition } }: { tool: Item }): ReactElement {
  const api = useChoice((choice) => choice.api);
  const value = useMemo(() => MODEL_APIS[api](definition), [api, definition]);
  return (
    <span
      className="ml-auto text-muted"
      title="An estimate of what this definition adds to each request to a model"
    >
      <TokenCount value={value} />
    </span>
  );
}

function TokenCount({ value }: { value: Json }): string {
  return useMemo(() => `≈ ${formatCount(estimateTokens(stringifyJson(value)), 'token')}`, [value]);
}
