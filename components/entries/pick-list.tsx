import type { ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { t } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import type { Json } from '@/lib/json/value';
import { excerpt } from '@/lib/text/plain';

const SHOWN_LENGTH = 200;

interface Props<Item> {
  legend: string;
  items: Item[];
  picked: Item[];
  describe: (item: Item) => [label: string, value: Json];
  onChange: (picked: Item[]) => void;
  /** Whether to offer a button that picks all items or none. */
  hasToggle?: boolean;
}

/** Checkboxes for labelled JSON values. The picked items keep the order of the list. */
export function PickList<Item>({
  legend,
  items,
  picked,
  describe,
  onChange,
  hasToggle,
}: Props<Item>): ReactElement {
  return (
    <fieldset className="min-w-0">
      <legend className="flex w-full gap-3 pb-1 text-xs text-muted">
        <span className="mr-auto">{legend}</span>
        {hasToggle && (
          <Button
            look="quiet"
            onClick={() => {
              onChange(picked.length > 0 ? [] : items);
            }}
          >
            {picked.length > 0 ? t`Pick none` : t`Pick all`}
          </Button>
        )}
      </legend>
      <div className="max-h-[26vh] overflow-auto rounded-md border px-2.5 py-1">
        {items.map((item, index) => {
          const [label, value] = describe(item);
          return (
            <Checkbox
              key={index}
              checked={picked.includes(item)}
              onChange={(isPicked) => {
                onChange(items.filter((one) => (one === item ? isPicked : picked.includes(one))));
              }}
            >
              <span className="code max-w-[60%] shrink-0 truncate">
                {excerpt(label, SHOWN_LENGTH)}
              </span>{' '}
              <span className="code truncate text-muted">
                {excerpt(stringifyJson(value), SHOWN_LENGTH)}
              </span>
            </Checkbox>
          );
        })}
      </div>
    </fieldset>
  );
}
