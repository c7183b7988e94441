import { useMemo, type ReactElement } from 'react';
import { CallView } from '@/components/call/call-view';
import { completionsFor } from '@/components/call/completions';
import { ItemBrowser } from '@/components/call/item-browser';
import { useItems } from '@/components/state/trace-queries';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { promptSchema } from '@/lib/protocol/argument-schemas';
import type { Item } from '@/lib/protocol/items';

export function PromptsPanel({ connection }: { connection: ConnectionState }): ReactElement {
  const prompts = useItems(connection, 'prompts');
  return (
    <ItemBrowser connection={connection} label={t`Prompts`} kinds={['prompts']} items={prompts}>
      {(prompt) => <PromptView connection={connection} prompt={prompt} />}
    </ItemBrowser>
  );
}

function PromptView({
  connection,
  prompt,
}: {
  connection: ConnectionState;
  prompt: Item;
}): ReactElement {
  const { address: name, definition } = prompt;
  const schema = useMemo(() => promptSchema(definition), [definition]);
  return (
    <CallView
      connection={connection}
      item={prompt}
      schema={schema}
      request={(args) => ({ method: 'prompts/get', params: { name, arguments: args } })}
      complete={(args) => completionsFor(connection, { type: 'ref/prompt', name }, args)}
    />
  );
}
