import { useId, useMemo, useState, type KeyboardEvent, type ReactElement } from 'react';
import { t } from '@/lib/i18n/text';
import { toPointer } from '@/lib/json/pointer';
import { formatAsSent, type SentValue } from '@/lib/json/sent';
import {
  ancestorPointers,
  existingPrefix,
  initiallyOpen,
  searchTree,
  standardPointer,
  treeRows,
} from '@/lib/json/tree';
import type { JsonPath } from '@/lib/json/value';
import { CopyButton } from './copy-button';
import { JsonTreeRow } from './json-tree-row';
import { rowForKey } from './row-keys';
import { VirtualRows } from './virtual-rows';

const ROW_HEIGHT = 20;
const NO_PATHS: JsonPath[] = [];

interface Props {
  value: SentValue;
  label: string;
  /** The paths to expand and highlight. */
  marks?: JsonPath[];
}

export function JsonTree({ value, label, marks = NO_PATHS }: Props): ReactElement {
  const id = useId();
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [selected, setSelected] = useState<{ pointer: string; offset: number }>();
  const [search, setSearch] = useState({ text: '', matches: new Array<string>(), current: 0 });

  const opened = useMemo(
    () => new Set([...initiallyOpen(value), ...marks.map(toPointer).flatMap(ancestorPointers)]),
    [value, marks],
  );
  const marked = useMemo(
    () => new Set(marks.map((path) => toPointer(existingPrefix(path, value)))),
    [marks, value],
  );
  const rows = useMemo(
    () => treeRows(value, (pointer) => toggled.get(pointer) ?? opened.has(pointer)),
    [value, toggled, opened],
  );
  const headOf = (pointer: string): number =>
    rows.findIndex(({ node }) => node.pointer === pointer);
  const selectedIndex = selected ? headOf(selected.pointer) + selected.offset : -1;
  const [firstMark] = marked;
  const selectedNode = rows[selectedIndex]?.node;

  const setOpen = (pointers: string[], open: boolean): void => {
    setToggled(new Map([...toggled, ...pointers.map((pointer) => [pointer, open] as const)]));
  };
  const select = (index: number): void => {
    const pointer = rows[index]?.node.pointer ?? '';
    setSelected({ pointer, offset: index - headOf(pointer) });
  };
  const showMatch = (text: string, matches: string[], current: number): void => {
    setSearch({ text, matches, current });
    const pointer = matches[current];
    if (pointer === undefined) return;
    setOpen(ancestorPointers(pointer), true);
    setSelected({ pointer, offset: 0 });
  };
  const nextMatch = (event: KeyboardEvent): void => {
    const { text, matches, current } = search;
    if (event.key !== 'Enter' || matches.length === 0) return;
    showMatch(
      text,
      matches,
      (current + (event.shiftKey ? matches.length - 1 : 1)) % matches.length,
    );
  };
  const navigate = (event: KeyboardEvent): void => {
    const target = rowForKey(event, selectedIndex, rows.length);
    if (target !== undefined) select(target);
    if (!selectedNode || (event.key !== 'ArrowLeft' && event.key !== 'ArrowRight')) return;
    event.preventDefault();
    setOpen([selectedNode.pointer], event.key === 'ArrowRight');
    setSelected({ pointer: selectedNode.pointer, offset: 0 });
  };
  const copied = selectedNode ? selectedNode.value : value;

  return (
    <div className="flex min-h-0 flex-col">
      <div className="flex h-7 shrink-0 items-center gap-3 px-3.5 text-[11px]">
        <input
          type="search"
          placeholder={t`Find`}
          className="min-w-10 flex-1 outline-none"
          value={search.text}
          onChange={({ target }) => {
            showMatch(target.value, searchTree(value, target.value), 0);
          }}
          onKeyDown={nextMatch}
        />
        {search.text && (
          <span className="shrink-0 text-muted">
            {search.matches.length > 0
              ? t`${search.current + 1} of ${search.matches.length}`
              : t`No match`}
          </span>
        )}
        {selectedNode?.parent && (
          <CopyButton text={() => standardPointer(selectedNode)}>{t`Copy path`}</CopyButton>
        )}
        <CopyButton text={() => (typeof copied === 'string' ? copied : formatAsSent(copied))}>
          {selectedNode?.parent ? t`Copy value` : t`Copy`}
        </CopyButton>
      </div>
      <VirtualRows
        wide
        role="tree"
        aria-label={label}
        aria-activedescendant={selectedNode && `${id}-${selectedIndex}`}
        className="code mb-1 outline-none"
        count={rows.length}
        rowHeight={ROW_HEIGHT}
        overscan={60}
        reveal={selected || firstMark === undefined ? selectedIndex : headOf(firstMark)}
        onKeyDown={navigate}
        renderRow={(index) => {
          const row = rows[index];
          return (
            row && (
              <JsonTreeRow
                key={index}
                id={`${id}-${index}`}
                row={row}
                selected={index === selectedIndex}
                marked={row.part === 'head' && marked.has(row.node.pointer)}
                onSelect={() => {
                  select(index);
                }}
                onToggle={() => {
                  setOpen([row.node.pointer], row.part === 'head' && !row.open);
                }}
              />
            )
          );
        }}
      />
    </div>
  );
}
