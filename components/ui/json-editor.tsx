import { lazy, Suspense, type ReactElement } from 'react';
import type { EditorProps } from './code-mirror';

const CodeMirror = lazy(() => import('./code-mirror'));

/** The editor is large, so it loads when first shown. */
export function JsonEditor(props: EditorProps): ReactElement {
  return (
    <Suspense fallback={<div className="flex-1" />}>
      <CodeMirror {...props} />
    </Suspense>
  );
}
