import { asText } from '@/lib/json/as-text';
import { at, stringAt, type Json } from '@/lib/json/value';
import type { ToolUse } from '../api';

/** The call that an item asks the client to make, if it does. What the item lacks is empty. */
export function callOfItem(item: Json): ToolUse | undefined {
  const type = at(item, 'type');
  const isSearch = type === 'tool_search_call' && at(item, 'execution') !== 'server';
  if (type !== 'function_call' && type !== 'custom_tool_call' && !isSearch) return undefined;
  const written = at(item, 'arguments') ?? at(item, 'input') ?? '';
  const namespace = stringAt(item, 'namespace');
  return {
    id: stringAt(item, 'call_id') ?? '',
    name: isSearch ? 'tool_search' : (stringAt(item, 'name') ?? ''),
    arguments: asText(written),
    ...(namespace !== undefined && { namespace }),
  };
}
