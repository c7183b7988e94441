import type { ComponentProps, ReactElement } from 'react';
import { ExchangeView } from '@/components/content/exchange-view';
import { useEvent } from '@/components/state/trace-queries';
import type { Row } from '@/lib/session/rows';

export function ModelRowDetail({
  row,
  ...view
}: Omit<ComponentProps<typeof ExchangeView>, 'seq'> & { row: Row }): ReactElement | null {
  const { data: request } = useEvent(view.connection, row.event);
  return request ? <ExchangeView {...view} seq={request.seq} /> : null;
}
