import type { ReactElement } from 'react';
import { Inspector } from '@/components/shell/inspector';

export default function Page(): ReactElement {
  return <Inspector />;
}
