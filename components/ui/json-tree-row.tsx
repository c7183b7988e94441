import clsx from 'clsx';
import { ChevronDown, ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { localize, t } from '@/lib/i18n/text';
import {
  canOpen,
  childCount,
  containerOf,
  isOverridden,
  MAX_INLINE_STRING,
  type TreeNode,
  type TreeRow,
} from '@/lib/json/tree';
import { formatAsSent } from '@/lib/json/sent';
import { showInvisible } from '@/lib/text/invisible';
import { formatCount } from '@/lib/text/units';

const INDENT_PX = 14;

interface Props {
  id: string;
  row: TreeRow;
  selected: boolean;
  marked: boolean;
  onSelect: () => void;
  onToggle: () => void;
}

export function JsonTreeRow({
  id,
  row,
  selected,
  marked,
  onSelect,
  onToggle,
}: Props): ReactElement {
  const { node } = row;
  const isOpenable = row.part === 'head' && canOpen(node.value);
  const depth = node.depth + (row.part === 'line' ? 1 : 0);
  const Chevron = row.part === 'head' && row.open ? ChevronDown : ChevronRight;
  return (
    <div
      id={id}
      role="treeitem"
      aria-level={depth + 1}
      aria-selected={selected}
      aria-expanded={isOpenable ? row.open : undefined}
      className={clsx(
        'flex h-5 items-center pr-3 whitespace-pre',
        selected ? 'bg-selected' : marked && 'bg-bad-wash',
      )}
      style={{ paddingLeft: 6 + depth * INDENT_PX }}
      onClick={onSelect}
    >
      <span
        className={clsx(
          'flex size-4 shrink-0 items-center text-muted',
          isOpenable && 'cursor-pointer',
        )}
        onClick={isOpenable ? onToggle : undefined}
      >
        {isOpenable && <Chevron size={12} />}
      </span>
      <span>
        {row.part === 'line' && <span className="text-string">{showInvisible(row.text)}</span>}
        {row.part === 'tail' && (containerOf(node.value) === 'array' ? ']' : '}')}
        {row.part === 'head' && typeof node.key === 'string' && (
          <>
            <Key name={node.key} isRepeatedLater={isOverridden(node)} />:{' '}
          </>
        )}
        {row.part === 'head' && <Value node={node} open={row.open} onToggle={onToggle} />}
        {!node.isLast && (row.part === 'tail' || (row.part === 'head' && !row.open)) && ','}
      </span>
    </div>
  );
}

function Key({ name, isRepeatedLater }: { name: string; isRepeatedLater: boolean }): ReactElement {
  return (
    <span
      className={isRepeatedLater ? 'text-warn underline decoration-wavy' : 'text-key'}
      title={
        isRepeatedLater ? t`This key is repeated. Most parsers keep only the last.` : undefined
      }
    >
      {quoted(name)}
    </span>
  );
}

function Value({
  node: { value },
  open,
  onToggle,
}: {
  node: TreeNode;
  open: boolean;
  onToggle: () => void;
}): ReactElement {
  if (typeof value === 'string') {
    if (open)
      return <span className="text-muted">{localize(formatCount(value.length, 'character'))}</span>;
    return <span className="text-string">{quoted(value)}</span>;
  }
  const container = containerOf(value);
  if (!container) {
    return (
      <span className={value === null ? 'text-muted' : 'text-number'}>{formatAsSent(value)}</span>
    );
  }
  const [opening, closing] = container === 'array' ? ['[', ']'] : ['{', '}'];
  if (open) return <>{opening}</>;
  const count = childCount(value);
  if (count === 0) return <>{opening + closing}</>;
  const size = container === 'array' ? formatCount(count, 'item') : formatCount(count, 'key');
  return (
    <span
      className="cursor-pointer text-muted"
      onClick={onToggle}
    >{`${opening} ${localize(size)} ${closing}`}</span>
  );
}

function quoted(text: string): string {
  const shown = showInvisible(JSON.stringify(text.slice(0, MAX_INLINE_STRING)));
  return text.length > MAX_INLINE_STRING ? `${shown.slice(0, -1)}…` : shown;
}
