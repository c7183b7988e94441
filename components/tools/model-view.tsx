import { useMemo, type ReactElement } from 'react';
import { create } from 'zustand';
import { Checkbox } from '@/components/ui/checkbox';
import { JsonTree } from '@/components/ui/json-tree';
import { TextView } from '@/components/ui/text-view';
import { stringifyJson } from '@/lib/json/text';
import { at, stringAt, type Json } from '@/lib/json/value';
import { MODEL_APIS, type ModelApi } from '@/lib/model/function-calling';
import { toolsPrompt } from '@/lib/model/prompt-style';
import { estimateTokens } from '@/lib/model/tokens';
import type { Item } from '@/lib/protocol/items';
import { formatCount } from '@/lib/text/units';

const PROMPT_STYLE = 'Prompt style';

type Form = ModelApi | typeof PROMPT_STYLE;

const useChoice = create<{ api: Form; isWholeList: boolean }>(() => ({
  api: 'OpenAI',
  isWholeList: false,
}));

export function ModelView({ tool, tools }: { tool: Item; tools: Item[] }): ReactElement {
  const { api, isWholeList } = useChoice();
  const value = useMemo(() => {
    if (api === PROMPT_STYLE) return promptOf(isWholeList ? tools : [tool]);
    const declare = ({ definition }: Item): Json => MODEL_APIS[api](definition);
    return isWholeList ? tools.map(declare) : declare(tool);
  }, [api, isWholeList, tool, tools]);
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-x-3 px-3.5 pt-2">
        <select
          aria-label="API"
          className="control w-32 px-1.5"
          value={api}
          onChange={({ target }) => {
            useChoice.setState({ api: target.value as Form });
          }}
        >
          {[...Object.keys(MODEL_APIS), PROMPT_STYLE].map((name) => (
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
      {typeof value === 'string' ? (
        <TextView text={value} />
      ) : (
        <JsonTree key={`${api} ${isWholeList}`} label="What the model receives" value={value} />
      )}
    </>
  );
}

/** Estimates how many tokens the tool's definition adds to each request to a model. */
export function ToolTokens({ tool: { definition } }: { tool: Item }): ReactElement {
  // The prompt's instructions are paid for once, and not by each tool.
  const api = useChoice((choice) => (choice.api === PROMPT_STYLE ? 'OpenAI' : choice.api));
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

function promptOf(tools: Item[]): string {
  return toolsPrompt(
    tools.map(({ definition }) => ({
      name: stringAt(definition, 'name') ?? '',
      description: stringAt(definition, 'description'),
      schema: at(definition, 'inputSchema'),
    })),
  );
}

function TokenCount({ value }: { value: Json }): string {
  return useMemo(
    () => `≈ ${formatCount(estimateTokens(stringAt(value) ?? stringifyJson(value)), 'token')}`,
    [value],
  );
}
