import { Children, type ReactNode } from 'react';
import { showInvisible } from '@/lib/text/invisible';

/** Shows a server's words with their invisible characters as code points, such as `<U+202E>`. */
export function Visible({ children }: { children: ReactNode }): ReactNode {
  return Children.map(children, (child) =>
    typeof child === 'string' ? showInvisible(child) : child,
  );
}
