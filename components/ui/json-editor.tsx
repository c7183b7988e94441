import { onDemand } from './lazy-view';

/** The editor is large, so it loads when first shown. */
export const JsonEditor = onDemand(
  async () => (await import('./code-mirror')).CodeMirror,
  () => <div className="flex-1" />,
);
