import { useQuery } from '@tanstack/react-query';
import { ChevronDown } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import type { Request } from '@/components/state/calls';
import { Button } from '@/components/ui/button';
import { useCopy } from '@/components/ui/copy-button';
import { Menu, MenuItem } from '@/components/ui/menu';
import { localize, t } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';

interface Props {
  connection: string;
  /** Called when the menu opens. */
  request: () => Request;
}

export function CopyAsMenu(props: Props): ReactElement {
  const [outcome, copy] = useCopy();
  return (
    <Menu
      trigger={
        <Button aria-label={t`Copy as`}>
          {outcome ?? t`Copy as`} <ChevronDown size={13} className="text-muted" />
        </Button>
      }
    >
      <CopyAsItems {...props} copy={copy} />
    </Menu>
  );
}

/** The texts are fetched as the menu opens: Safari lets a page copy only during the click itself. */
export function CopyAsItems({
  connection,
  request,
  labelOf,
  copy,
}: Props & { labelOf?: (format: string) => string; copy: (text: string) => void }): ReactElement {
  const [input] = useState(() => {
    const { method, params = {} } = request();
    return { connection, method, params: stringifyJson(params) };
  });
  const { data: copies, error } = useQuery({
    queryKey: ['copies', input],
    queryFn: () => ask('copies', input),
    gcTime: 0,
  });
  if (error) return <p className="max-w-64 px-2 py-1 text-muted">{localize(error.message)}</p>;
  return (
    <>
      {copies?.map(({ format, text }) => (
        <MenuItem
          key={format}
          onSelect={() => {
            copy(text);
          }}
        >
          {labelOf?.(format) ?? format}
        </MenuItem>
      ))}
    </>
  );
}
