import type { ReactElement } from 'react';
import { NewConnection } from '@/components/connect/connect-page';
import { TraceList } from '@/components/traces/trace-list';

export function StartPage(): ReactElement {
  return (
    <NewConnection>
      <TraceList />
    </NewConnection>
  );
}
